# Makes a Windows 10 under Wine, with Python, Java, Node, MinGW's GCC 5 and MSYS2's shell. It follows tools.sh.

debian wine:wine /usr/lib/wine/wine64:wine64
# From 3.12 on, pip calls a part of Windows that Wine 8 lacks.
conda windows --platform win-64 python=3.11 openjdk=17 nodejs=20 m2-bash
conda mingw --platform win-64 m2w64-gcc

export WINEPREFIX=$tools/wine WINEDEBUG=-all
# Wine is not to offer downloads, add to the desktop's menus, or wait in its debugger after a crash.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d'
WINEPATH=
for folder in windows windows/Library/lib/jvm/bin mingw/Library/mingw-w64/bin windows/Library/usr/bin; do
  WINEPATH+="Z:${tools//\//\\}\\${folder//\//\\};"
done
export WINEPATH

# With random addresses, one start in some thousands has its heap where Windows keeps a page, and fails.
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER='setarch --addr-no-randomize wine'
wine() { $CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER "$@"; }

if [[ ! -e $WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll ]]; then
  wine winecfg -v win10
  x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" \
    .ci/bcryptprimitives.c
fi
