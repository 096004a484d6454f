cli_main = disabler()
cli_dep = core_dep
