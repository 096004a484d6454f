<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/groupscope/Groupscope">
    <file>gsc-item-view.ui</file>
    <file>gsc-step-page.ui</file>
    <file>gsc-step-view.ui</file>
    <file alias="css/step.css">step.css</file>
  </gresource>
</gresources>
