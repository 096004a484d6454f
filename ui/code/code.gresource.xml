<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/groupscope/Groupscope">
    <file>example.groupscope</file>
    <file>gsc-argument-row.ui</file>
    <file>gsc-code-page.ui</file>
    <file>gsc-editor.ui</file>
    <file>gsc-form.ui</file>
    <file>gsc-kernel-list.ui</file>
    <file>gsc-kernel-view.ui</file>
    <file>gsc-sweep-box.ui</file>
    <file alias="css/code.css">code.css</file>
  </gresource>
</gresources>
