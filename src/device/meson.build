device_main = disabler()
device_dep = core_dep
