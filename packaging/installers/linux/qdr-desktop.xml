<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-qdr-desktop-presets">
    <comment>QDR Desktop presets</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.qdrpresets"/>
  </mime-type>
  <!-- Below the usual weight of 50, so that another program's claim to .chum wins. -->
  <mime-type type="application/x-chummer-character">
    <comment>Chummer character</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.chum" weight="40"/>
  </mime-type>
</mime-info>
