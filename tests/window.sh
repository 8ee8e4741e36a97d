#!/usr/bin/env bash
# The user's journey in the real window, on a private display: watch, pause, click Durand, save, quit, open the
# recording and drag back to that moment. Usage: tests/window.sh PROGRAM [FOLDER FOR SCREENSHOTS]
set -euo pipefail
program=$(realpath "$1")
scratch=$(mktemp -d)
shots=${2:-$scratch}
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT

Xvfb -displayfd 3 -screen 0 1600x900x24 -nolisten tcp 3>"$scratch/display" 2>/dev/null &
until [[ -s $scratch/display ]]; do kill -0 $!; sleep 0.1; done
DISPLAY=:$(<"$scratch/display")
export DISPLAY
# With no portal to ask, the file dialogs are zenity's.
unset WAYLAND_DISPLAY
export XDG_DATA_HOME=$scratch XDG_RUNTIME_DIR=$scratch DBUS_SESSION_BUS_ADDRESS=disabled: NO_AT_BRIDGE=1 GSETTINGS_BACKEND=memory

# Waits up to a minute for a command to succeed.
await() {
    for _ in $(seq 300); do "$@" >/dev/null 2>&1 && return; sleep 0.2; done
    echo "never happened: $* (the window says: $(xdotool getwindowname "${window:-0}"))" >&2
    exit 1
}
named() { xdotool search --onlyvisible --name "$1"; }
shot() { sleep 1.5; import -window root "$shots/$1.png"; }
click() { xdotool mousemove "$1" "$2" sleep 0.7 click 1; }
# Modifier keys are read once a frame, and frames are slow with no GPU.
control() { xdotool keydown ctrl sleep 1 key "$1" sleep 0.5 keyup ctrl; }
start() {
    "$program" "$@" &
    running=$!
    await named " - scodit$"
    window=$(named " - scodit$")
    xdotool windowmove "$window" 0 0 windowfocus "$window"
}
dialog() {
    await xdotool search --onlyvisible --class zenity
    xdotool search --onlyvisible --class zenity windowfocus --sync
    xdotool sleep 1 key ctrl+l ctrl+a type "$1"
    xdotool sleep 1 key Return
}
quit() {
    xdotool windowfocus --sync "$window"
    control q
    wait "$running"
}

start watch durand-1798 --seed 1
xdotool sleep 2 key Up Up Up
shot 1-playing
xdotool key space
await named "paused at"
xdotool key Home keydown shift sleep 1 key Right Right Right Right Right sleep 1 keyup shift
await named "paused at 18:00, 13 September"
click 60 100
await named "18:00, 13 September 1798 - Durand"
shot 2-durand

control s
dialog "$scratch/saved.scodit"
await test -s "$scratch/saved.scodit"
shot 3-saved
quit
# Watched at any speed, it ends as it does with no window.
diff <("$program" replay "$scratch/saved.scodit" --json) <("$program" run durand-1798 --seed 1 --json)

start watch marengo-1800
control o
dialog "$scratch/saved.scodit"
await named "Durand's Dilemma - paused at 13:00"
xdotool windowfocus --sync "$window" sleep 0.5 key End
shot 4-the-end
# The timeline runs from x = 356 to 1566.
minutes=$("$program" replay "$scratch/saved.scodit" --json | sed 's/.*"minutes":\([0-9]*\).*/\1/')
xdotool mousemove 1566 864 sleep 0.7 mousedown 1 sleep 0.7 mousemove 900 864 sleep 0.7 \
    mousemove $((356 + 1210 * 300 / minutes)) 864 sleep 0.7 mouseup 1 sleep 1
click 60 100
await named "paused at (17:5|18:0)., 13 September 1798 - Durand"
shot 5-dragged-back
quit
echo "The journey through the window works."
