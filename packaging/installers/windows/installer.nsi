; Built by build.py, which defines VERSION, BUNDLE, ICON and OUTPUT.
!ifdef WIDE ; 64-bit Wine runs no 32-bit installer, and NSIS for Windows makes no 64-bit one
  Target amd64-unicode
!else
  Unicode true
!endif
!include MUI2.nsh

!define APP "QDR Desktop"
!define FILE_TYPE "QdrDesktop.Import"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\qdr-desktop"

Name "${APP}"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
; A folder of its own and no page to change it, so that removing it can never take anything else along.
InstallDir "$LOCALAPPDATA\Programs\${APP}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${APP}"
VIAddVersionKey FileDescription "${APP} installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\qdr-desktop.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "${APP} will be removed. Your presets and log are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be deleted, and half a program is worse than the old one.
!macro RemoveProgram
  retry:
  Delete "$INSTDIR\qdr-desktop.exe"
  IfFileExists "$INSTDIR\qdr-desktop.exe" 0 removed
  MessageBox MB_RETRYCANCEL "Close ${APP}, then try again." /SD IDCANCEL IDRETRY retry
  Abort
  removed:
  Delete "$INSTDIR\qdr.exe"
  RMDir /r "$INSTDIR\_internal"
!macroend

!macro ForEachEnding ACTION
  !insertmacro ${ACTION} .chum
  !insertmacro ${ACTION} .qdrpresets
  !insertmacro ${ACTION} .dd2vtt
  !insertmacro ${ACTION} .df2vtt
  !insertmacro ${ACTION} .uvtt
!macroend

!macro Offer ENDING
  WriteRegStr HKCU "${CLASSES}\${ENDING}\OpenWithProgids" "${FILE_TYPE}" ""
!macroend

!macro Withdraw ENDING
  DeleteRegValue HKCU "${CLASSES}\${ENDING}\OpenWithProgids" "${FILE_TYPE}"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${ENDING}\OpenWithProgids"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${ENDING}"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${APP}.lnk" "$INSTDIR\qdr-desktop.exe"

  WriteRegStr HKCU "${LISTING}" DisplayName "${APP}"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\qdr-desktop.exe"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1

  ; Offered under "Open with". No ending's default is set.
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "${APP} import"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\qdr-desktop.exe" "%1"'
  !insertmacro ForEachEnding Offer
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${APP}.lnk"
  !insertmacro ForEachEnding Withdraw
  DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
