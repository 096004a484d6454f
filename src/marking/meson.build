marking_dep = lab_dep
