<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.qdr.desktop</id>
  <name>QDR Desktop</name>
  <summary>Dice roller with exact odds</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <description><p>@DESCRIPTION@</p></description>
  <launchable type="desktop-id">qdr-desktop.desktop</launchable>
  <provides>
    <binary>qdr-desktop</binary>
    <binary>qdr</binary>
    <mediatype>application/x-chummer-character</mediatype>
    <mediatype>application/x-qdr-desktop-presets</mediatype>
    <mediatype>application/x-universal-vtt</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases><release version="@VERSION@" date="@DATE@"/></releases>
</component>
