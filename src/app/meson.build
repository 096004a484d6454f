app_main = disabler()
app_dep = core_dep
