<?xml version="1.0" encoding="UTF-8"?>
<!-- Adwaita-dark, with comments and line numbers that can be read from the back of a room. -->
<style-scheme id="groupscope-dark" name="groupscope-dark" parent-scheme="Adwaita-dark" version="1.0">
  <style name="def:comment" foreground="#b5b4ae"/>
  <style name="def:doc-comment" foreground="#b5b4ae"/>
  <style name="line-numbers" foreground="#9a9996"/>
</style-scheme>
