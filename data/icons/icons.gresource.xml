<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/groupscope/Groupscope/icons/scalable/apps">
    <file>io.github.groupscope.Groupscope.svg</file>
    <file>io.github.groupscope.Groupscope-symbolic.svg</file>
  </gresource>
</gresources>
