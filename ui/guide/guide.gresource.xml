<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/groupscope/Groupscope">
    <file>gsc-basics-page.ui</file>
    <file>gsc-guide-bar.ui</file>
    <file>gsc-prediction.ui</file>
    <file>gsc-step-dialog.ui</file>
    <file>help-overlay.ui</file>
    <file alias="css/guide.css">guide.css</file>
  </gresource>
</gresources>
