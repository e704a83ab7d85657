; The Windows installer. installer.py gives it VERSION, BUNDLE, INSTALLER and TARGET.
; It installs for one user, so it needs no administrator. It never touches the data folder.

Target ${TARGET}
Name "arpdesk"
OutFile "${INSTALLER}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
InstallDir "$LOCALAPPDATA\Programs\arpdesk"

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\arpdesk"
!define MUI_ICON "${BUNDLE}\arpdesk.ico"
!define MUI_UNICON "${BUNDLE}\arpdesk.ico"
!define MUI_WELCOMEPAGE_TEXT "This installs arpdesk ${VERSION} for you alone, and adds it to the Start menu.$\n$\nIf you have an earlier version, it is replaced. Your characters are kept."
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes arpdesk. Your characters and campaigns are kept."
!define MUI_FINISHPAGE_RUN "$INSTDIR\arpdesk.exe"
!include MUI2.nsh
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing. Its libraries must not be pulled away.
!macro WaitUntilClosed PROGRAM
    ${Do}
        ${IfNotThen} ${FileExists} "$INSTDIR\${PROGRAM}" ${|} ${Break} ${|}
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL "arpdesk is open. Close it, and choose Retry." /SD IDCANCEL IDRETRY +2
        Abort "arpdesk is still open, so nothing was changed."
    ${Loop}
!macroend

; It removes only what it installed, in case the folder holds something of the user's too.
!macro RemoveProgram
    !insertmacro WaitUntilClosed arpdesk.exe
    !insertmacro WaitUntilClosed arpdesk-cli.exe
    RMDir /r "$INSTDIR\_internal"
    Delete "$INSTDIR\arpdesk.exe"
    Delete "$INSTDIR\arpdesk-cli.exe"
    Delete "$INSTDIR\arpdesk.ico"
    Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${BUNDLE}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\arpdesk.lnk" "$INSTDIR\arpdesk.exe" "" "$INSTDIR\arpdesk.ico"
    WriteRegStr HKCU "${ENTRY}" DisplayName "arpdesk"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\arpdesk.ico"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$SMPROGRAMS\arpdesk.lnk"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    DeleteRegKey HKCU "${ENTRY}"
SectionEnd
