#!/bin/sh
# Adds the bundle that holds this script to the user's application menu. With --remove, takes it out again.
set -eu

bundle=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/lexassist.desktop
icon=$data/icons/hicolor/256x256/apps/lexassist.png

fail() {
  echo "lexassist: $1" >&2
  exit 2
}

case "$*" in
  "")
    [ -x "$bundle/lexassist" ] || fail "Run the copy of this script in the bundle's folder."
    # Exec is unescaped twice: as a string, then as a quoted argument.
    program=$(printf '%s' "$bundle/lexassist" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    install -D -m 644 "$bundle/lexassist.png" "$icon"
    mkdir -p "$data/applications"
    { grep -v '^Exec=' "$bundle/lexassist.desktop"; printf 'Exec="%s" %%f\n' "$program"; } >"$entry"
    echo "LexAssist is in the application menu. Run this again if you move its folder."
    ;;
  --remove)
    rm -f "$entry" "$icon"
    echo "LexAssist is no longer in the application menu."
    ;;
  *) fail "The only option is --remove." ;;
esac

if command -v update-desktop-database >/dev/null; then
  update-desktop-database --quiet "$data/applications" || true  # it only refreshes "Open With"
fi
