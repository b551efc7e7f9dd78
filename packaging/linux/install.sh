#!/bin/sh
# Adds this folder's gmscreen to your menus, and opens .gmscreen files with it. --remove takes it out again.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/gmscreen.desktop
type=$data/mime/packages/gmscreen.xml
icon=$data/icons/hicolor/scalable/apps/gmscreen.svg

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$type" "$icon"
else
    install -Dm644 "$here/gmscreen.xml" "$type"
    install -Dm644 "$here/gmscreen.svg" "$icon"
    mkdir -p "$data/applications"
    # A desktop entry has its own rules for quoting a path.
    program=$(printf '%s' "$here/gmscreen-gui" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
    { grep -v '^Exec=' "$here/gmscreen.desktop"; printf 'Exec="%s" %%f\n' "$program"; } > "$entry"
fi
if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
