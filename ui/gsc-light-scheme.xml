<?xml version="1.0" encoding="UTF-8"?>
<!-- Adwaita, with comments and line numbers that can be read from the back of a room. -->
<style-scheme id="groupscope" name="groupscope" parent-scheme="Adwaita" version="1.0">
  <style name="def:comment" foreground="#5e5c64"/>
  <style name="def:doc-comment" foreground="#5e5c64"/>
  <style name="line-numbers" foreground="#6f6e75"/>
</style-scheme>
