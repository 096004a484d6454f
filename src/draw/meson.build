draw_dep = core_dep
