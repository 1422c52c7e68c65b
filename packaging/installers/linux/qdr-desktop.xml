<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-qdr-desktop-presets">
    <comment>QDR Desktop presets</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.qdrpresets"/>
  </mime-type>
  <!-- Below the usual weight of 50, so that another program's claim to one of these endings wins. -->
  <mime-type type="application/x-chummer-character">
    <comment>Chummer character</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.chum" weight="40"/>
  </mime-type>
  <mime-type type="application/x-universal-vtt">
    <comment>Universal VTT battle map</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.dd2vtt" weight="40"/>
    <glob pattern="*.df2vtt" weight="40"/>
    <glob pattern="*.uvtt" weight="40"/>
  </mime-type>
</mime-info>
