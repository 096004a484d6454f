<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/groupscope/Groupscope">
    <file>gsc-compare-page.ui</file>
    <file>gsc-pane-pair.ui</file>
    <file>gsc-engine-button.ui</file>
    <file>gsc-pane.ui</file>
    <file>gsc-result-bar.ui</file>
    <file>gsc-schedule-form.ui</file>
    <file>gsc-transport.ui</file>
    <file>gsc-window.ui</file>
    <file alias="css/base.css">base.css</file>
  </gresource>
</gresources>
