#!/usr/bin/env bash
# Runs Windows' Python under Wine, on this clone. The arguments go to it: `packaging/wine.sh -m pytest tests/storage`.
# It needs Wine, MinGW's gcc, the DejaVu fonts, micromamba and pip.
# The first run sets up WINE_FOLDER, by default build/wine.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
folder=${WINE_FOLDER:-$root/build/wine}
version=$(cat "$root/.python-version")
export WINEPREFIX=$folder/prefix WINEDEBUG=${WINEDEBUG:--all} WINEDLLOVERRIDES='ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
python=$WINEPREFIX/drive_c/python

make_library() { x86_64-w64-mingw32-gcc -shared -x c - -o "$python/$1.dll"; }

set_up_windows() {
  mkdir -p "$folder"
  wine winecfg -v win10
  micromamba create --yes --quiet --platform win-64 --prefix "$python" --channel conda-forge "python=$version"
  # These two crash Wine 8, and Python does without them.
  rm "$python/DLLs/_wmi.pyd"
  echo 'import _winapi; del _winapi.CopyFile2' >"$python/Lib/sitecustomize.py"
  cp "$(dirname "$(fc-match --format '%{file}' 'DejaVu Sans')")"/DejaVu* "$WINEPREFIX/drive_c/windows/Fonts"

  # Libraries written in Rust need ProcessPrng, which Wine 8 lacks.
  make_library bcryptprimitives <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return RtlGenRandom(data, size); }
C
}

install_libraries() {
  python3 - "$root/pyproject.toml" >"$folder/requirements.txt" <<'PYTHON'
import sys, tomllib
project = tomllib.load(open(sys.argv[1], "rb"))["project"]
print(*project["dependencies"], *project["optional-dependencies"]["dev"], sep="\n")
PYTHON
  # breame has no wheel. pip reads markers as on Linux, so it misses colorama.
  python3 -m pip wheel --quiet --no-deps --wheel-dir "$folder/wheels" breame
  python3 -m pip install --quiet --upgrade --no-compile --platform win_amd64 --python-version "$version" \
    --only-binary=:all: --find-links "$folder/wheels" --target "$python/Lib/site-packages" \
    --requirement "$folder/requirements.txt" colorama

  # Wine 8 has no ICU. Qt links to it only for legacy text encodings, which Python handles here, so stubs will do.
  x86_64-w64-mingw32-objdump -p "$python/Lib/site-packages/PySide6/Qt6Core.dll" | grep -oiE '\bucnv_\w+' |
    sed 's/.*/void *&(void) { return 0; }/' | make_library icuuc
}

[ -e "$python/bcryptprimitives.dll" ] || set_up_windows >&2
if ! cmp -s "$root/pyproject.toml" "$folder/pyproject.toml"; then
  install_libraries >&2
  cp "$root/pyproject.toml" "$folder"
fi

# Windows' Python cannot start under Wine 8 with a file as its output, so both streams go through pipes.
export PYTHONPATH=Z:$root
{ wine "$python/python.exe" "$@" 2>&1 >&3 | cat >&2; } 3>&1 | cat
