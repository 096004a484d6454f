lessons_dep = core_dep
