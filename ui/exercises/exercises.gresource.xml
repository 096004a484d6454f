<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/groupscope/Groupscope">
    <file>gsc-exercise-view.ui</file>
    <file>gsc-exercise-page.ui</file>
    <file alias="css/exercises.css">exercises.css</file>
  </gresource>
</gresources>
