; Installs for one user, with no administrator rights. Campaigns, settings and backups live
; elsewhere, so neither upgrading nor uninstalling touches them.
; Given: VERSION, SOURCE (the built folder), ICON and OUTPUT.

!ifdef AMD64
  Target amd64-unicode
!else
  Unicode true
!endif
SetCompressor /SOLID lzma
SetCompressorDictSize 32
RequestExecutionLevel user
ManifestDPIAware true

!include MUI2.nsh

!define PROGRAM "$INSTDIR\tablesidew.exe"
!define FILE_TYPE "Software\Classes\Tableside.Campaign"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tableside"

Name "Tableside"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Tableside"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Tableside"
VIAddVersionKey FileDescription "Tableside installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Tableside contributors. MIT licence."

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro RemoveProgram
  ; A running program cannot be deleted, and half of one must not be left behind.
  retry:
  ClearErrors
  Delete "${PROGRAM}"
  IfErrors 0 +3
    MessageBox MB_RETRYCANCEL "Tableside is running. Close it, then choose Retry." /SD IDCANCEL IDRETRY retry
    Abort
  Delete "$INSTDIR\tableside.exe"
  RMDir /r "$INSTDIR\_internal"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${SOURCE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Tableside.lnk" "${PROGRAM}"

  WriteRegStr HKCU "Software\Classes\.tableside" "" "Tableside.Campaign"
  WriteRegStr HKCU "${FILE_TYPE}" "" "Tableside campaign"
  WriteRegStr HKCU "${FILE_TYPE}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${FILE_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'

  WriteRegStr HKCU "${UNINSTALL}" DisplayName "Tableside"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${UNINSTALL}" Publisher "The Tableside contributors"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
  !insertmacro TellExplorer
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  ; Not recursive: anything that the user put here stays.
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Tableside.lnk"
  DeleteRegKey HKCU "Software\Classes\.tableside"
  DeleteRegKey HKCU "${FILE_TYPE}"
  DeleteRegKey HKCU "${UNINSTALL}"
  !insertmacro TellExplorer
SectionEnd
