# Only compiles and installs the catalogues. To bring them up to date, run po/update.
catalogues = i18n.gettext(meson.project_name())[0]
