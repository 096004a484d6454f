<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/groupscope/Groupscope">
    <file>gsc-watch-page.ui</file>
    <file alias="css/watch.css">watch.css</file>
  </gresource>
</gresources>
