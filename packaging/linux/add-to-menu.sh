#!/bin/sh
# Put arpdesk in this user's applications menu. Run it again if the folder moves.
set -eu
here=$(dirname "$(readlink -f "$0")")
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications

case $here in *[\"\`\$\\%]*)
    printf '%s\n' 'Move arpdesk to a folder whose path has none of these: " ` $ \ %' >&2
    exit 1
esac

mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/arpdesk.desktop"
    printf 'Exec="%s/arpdesk" %%f\nIcon=%s/arpdesk.png\n' "$here" "$here"
} >"$menu/arpdesk.desktop"
echo "Added $menu/arpdesk.desktop"
