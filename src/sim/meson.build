sim_main = disabler()
sim_dep = core_dep
