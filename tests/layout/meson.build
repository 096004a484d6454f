test('layout', find_program('test-layout.py'),
  args: [meson.project_build_root()],
  depends: workers + [cli] + (with_gui ? [app] : []),
  protocol: 'tap',
  suite: 'layout',
)
