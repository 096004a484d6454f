<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/groupscope/Groupscope">
    <file>gsc-kernel-table.ui</file>
    <file>gsc-rung-list.ui</file>
    <file>gsc-speed-page.ui</file>
    <file alias="css/speed.css">speed.css</file>
  </gresource>
</gresources>
