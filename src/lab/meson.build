lab_dep = core_dep
