<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="groupscope">
  <!-- The values are those of AdwColorScheme. -->
  <enum id="io.github.groupscope.Groupscope.ColorScheme">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="4"/>
  </enum>
  <schema id="io.github.groupscope.Groupscope" path="/io/github/groupscope/Groupscope/">
    <key name="color-scheme" enum="io.github.groupscope.Groupscope.ColorScheme">
      <default>'system'</default>
      <summary>Colours</summary>
      <description>Light, dark, or whichever the desktop prefers.</description>
    </key>
    <key name="scale" type="d">
      <range min="0.75" max="3"/>
      <default>1</default>
      <summary>Size</summary>
      <description>How many times their usual size text and pictures are shown.</description>
    </key>
    <key name="window-width" type="i">
      <range min="0" max="32767"/>
      <default>1366</default>
      <summary>Window width</summary>
      <description>The width at which the window opens, in pixels.</description>
    </key>
    <key name="window-height" type="i">
      <range min="0" max="32767"/>
      <default>768</default>
      <summary>Window height</summary>
      <description>The height at which the window opens, in pixels.</description>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Window maximised</summary>
      <description>Whether the window opens maximised.</description>
    </key>
  </schema>
</schemalist>
