#!/usr/bin/env bash
# Makes the pictures of the README and the guide by playing the real game in xterm on a virtual display.
#
#     docs/pictures/make.sh target/release/modoki
#
# The keys come from `modoki hint`, and every result in a picture is from a game that this script has played,
# apart from the imported match.
# It needs these Debian packages, besides `script` from util-linux:
#
#     xvfb xterm xdotool fonts-dejavu-core imagemagick ffmpeg gifsicle jq
set -euo pipefail

if [[ $# -ne 1 || ! -x $1 ]]; then
    echo "Usage: $0 PATH_TO_MODOKI" >&2
    exit 2
fi
for tool in Xvfb xterm xdotool import convert ffmpeg gifsicle jq script; do
    if ! command -v "$tool" >/dev/null; then
        echo "$0 needs $tool, which is not installed." >&2
        exit 2
    fi
done

MODOKI=$(realpath "$1")
PICTURES=$(dirname "$(realpath "$0")")
SCRATCH=$(mktemp -d)

# With this seed, the first 35 hints make two T-spin doubles and two quads, and reach level 2.
SHOW_SEED=1
SPRINT_SEED=3
SPRINT_LINES=20
SPRINT_COUNT=14
FRAMES_PER_SECOND=25
UNLIMITED=1000
# Under the classic rules, the next piece spawns this long after a line clear.
CLASSIC_CLEAR_TICKS=20

export MODOKI LANG=C.UTF-8 USER=you
unset LC_ALL NO_COLOR XDG_CONFIG_HOME XDG_DATA_HOME

# Ends the processes that this script has started and that are still running.
clean_up() {
    local pid
    for pid in $(jobs -pr); do
        kill "$pid" 2>/dev/null || true
    done
    wait
    rm -rf "$SCRATCH"
}
trap clean_up EXIT

# Selects the home directory with the given name, which holds its own settings and games.
use_home() {
    export HOME=$SCRATCH/$1
    mkdir -p "$HOME"
}

# Prints the actions of a game, one line for each piece, until it has enough pieces or lines.
# Every `slip_interval`th piece gets the hint's eighth choice, so that the coach has mistakes to find.
plan_game() {
    local rules=$1 mode=$2 seed=$3 piece_limit=$4 line_limit=$5 slip_interval=$6
    local replay piece rank lines actions action cleared=0 tick=0
    replay=$(printf 'modoki replay 1\nrules %s\nmode %s\nseed %s' "$rules" "$mode" "$seed")
    for ((piece = 1; piece <= piece_limit && cleared < line_limit; piece++)); do
        rank=$((piece % slip_interval == 0 ? 7 : 0))
        read -r lines actions < <("$MODOKI" hint - --json <<<"$replay"$'\n'"end $tick" |
            jq -r ".placements | .[$rank] // last | [.lines, .keys[]] | join(\" \")")
        for action in $actions; do
            replay+=$'\n'"$tick $action"
        done
        if [[ $rules == classic && $lines -gt 0 ]]; then
            tick=$((tick + CLASSIC_CLEAR_TICKS))
        fi
        cleared=$((cleared + lines))
        echo "$actions"
    done
}

# The default key for each action, as xdotool names it and as a terminal sends it.
declare -A KEY_NAMES=(
    [left]=Left [right]=Right [down]=Down [drop]=space [cw]=x [ccw]=z [180]=a
    [leftmost]=shift+Left [rightmost]=shift+Right [floor]=shift+Down
)
declare -A KEY_BYTES=(
    [left]='\e[D' [right]='\e[C' [down]='\e[B' [drop]=' ' [cw]=x [ccw]=z [180]=a
    [leftmost]='\e[1;2D' [rightmost]='\e[1;2C' [floor]='\e[1;2B'
)

start_display() {
    mkfifo "$SCRATCH/display"
    Xvfb -displayfd 3 -screen 0 1024x600x24 -nolisten tcp -noreset 3>"$SCRATCH/display" 2>/dev/null &
    DISPLAY=:$(head -n 1 "$SCRATCH/display")
    export DISPLAY
    # Without a window manager, keys go to the window under the pointer.
    xdotool mousemove 3 3
}

# Starts modoki with the given arguments in a window of 80x24.
open_game() {
    xterm -tn xterm-256color -fa 'DejaVu Sans Mono' -fs 12 -geometry 80x24+0+0 -b 12 -bw 0 \
        -bg black -fg '#e5e5e5' -e "$MODOKI" "$@" &
    terminal_pid=$!
    window=$(timeout 30 xdotool search --sync --onlyvisible --pid "$terminal_pid")
    sleep 0.6
}

close_game() {
    kill "$terminal_pid"
    wait "$terminal_pid" || true
    sleep 0.3
}

press() {
    local key
    for key in "$@"; do
        xdotool key "$key"
        sleep 0.2
    done
}

# Plays the plan on standard input in the open window, with the given seconds between keys and between pieces.
play_plan() {
    local key_pause=$1 piece_pause=$2 actions action
    local commands=()
    while read -r actions; do
        for action in $actions; do
            commands+=(key --delay 0 "${KEY_NAMES[$action]}" sleep "$key_pause")
        done
        commands+=(sleep "$piece_pause")
    done
    xdotool "${commands[@]}"
}

# Makes xterm draw its window again, as it leaves the edges of some erased characters behind.
repaint() {
    xdotool windowunmap --sync "$window" windowmap --sync "$window"
    sleep 0.5
}

# Saves the open window as a PNG file with a palette.
photograph() {
    import -silent -window "$window" "$SCRATCH/window.png"
    convert "$SCRATCH/window.png" -strip +dither -colors 255 "PNG8:$1"
}

# Plays a sprint from a plan without a window, with the given seconds between pieces.
play_sprint() {
    local plan=$1 piece_pause=$2 actions action
    local game="\"\$MODOKI\" --rules modern --mode sprint --goal $SPRINT_LINES --seed $SPRINT_SEED"
    {
        # The countdown must end before the first key.
        sleep 2.5
        while read -r actions; do
            sleep "$piece_pause"
            for action in $actions; do
                printf '%b' "${KEY_BYTES[$action]}"
                sleep 0.06
            done
        done <"$plan"
        sleep 1.5
        printf q
        sleep 0.5
    } | TERM=xterm-256color script -qec "stty cols 80 rows 24; $game" /dev/null >/dev/null
}

# Plays the sprints that Review and Progress show. Later ones are faster on the whole, and have fewer slips.
# They overlap to save time.
play_history() {
    local game pause_ms pids=()
    use_home history
    for ((game = 0; game < SPRINT_COUNT; game++)); do
        plan_game modern sprint "$SPRINT_SEED" "$UNLIMITED" "$SPRINT_LINES" $((5 + game / 2)) >"$SCRATCH/sprint-$game"
    done
    for ((game = 0; game < SPRINT_COUNT; game++)); do
        pause_ms=$((620 - 22 * game + game * 37 % 90))
        play_sprint "$SCRATCH/sprint-$game" "0.$pause_ms" &
        pids+=($!)
        sleep 5
    done
    wait "${pids[@]}"
}

make_animation() {
    local recorder_pid size
    use_home animation
    open_game --rules modern --seed "$SHOW_SEED"
    # The recording starts after a few pieces, so that its first frame is not an empty board.
    head -n 4 "$SCRATCH/show" | play_plan 0.06 0.1
    size=$(xdotool getwindowgeometry "$window" | awk '/Geometry/ { print $2 }')
    ffmpeg -nostdin -loglevel error -f x11grab -draw_mouse 0 -framerate "$FRAMES_PER_SECOND" \
        -video_size "$size" -i "$DISPLAY" -codec:v qtrle -y "$SCRATCH/play.mov" &
    recorder_pid=$!
    sleep 0.8
    tail -n +5 "$SCRATCH/show" | play_plan 0.085 0.15
    sleep 1.6
    kill "$recorder_pid"
    wait "$recorder_pid" || true
    close_game
    ffmpeg -nostdin -loglevel error -i "$SCRATCH/play.mov" -y \
        -filter_complex 'split[a][b]; [a]palettegen[palette]; [b][palette]paletteuse=dither=none' "$SCRATCH/play.gif"
    gifsicle -O3 "$SCRATCH/play.gif" -o "$PICTURES/play.gif"
}

photograph_classic_game() {
    use_home classic
    # The pause between pieces outlasts a line clear.
    plan_game classic endless "$SHOW_SEED" 40 "$UNLIMITED" "$UNLIMITED" >"$SCRATCH/classic-plan"
    open_game --seed "$SHOW_SEED"
    play_plan 0.01 0.3 <"$SCRATCH/classic-plan"
    sleep 0.8
    photograph "$PICTURES/../modoki.png"
    close_game
}

photograph_versus() {
    use_home versus
    open_game --mode versus --opponent 6 --seed "$SHOW_SEED"
    sleep 1.6
    head -n 15 "$SCRATCH/show" | play_plan 0.085 0.33
    photograph "$PICTURES/versus.png"
    close_game
}

photograph_menu_and_settings() {
    use_home menu
    open_game --rules modern --seed "$SHOW_SEED"
    head -n 13 "$SCRATCH/show" | play_plan 0.03 0.1
    press Escape Down Return
    repaint
    photograph "$PICTURES/menu.png"
    press Escape Down Down Down Down Return Right Right Right
    photograph "$PICTURES/settings.png"
    close_game
}

photograph_review_and_progress() {
    use_home history
    open_game
    press Escape Down Down Down 3
    sleep 2
    photograph "$PICTURES/review.png"
    press Tab s
    photograph "$PICTURES/mistake.png"
    close_game
    open_game
    press Escape Down Down Down Down 1
    # Progress reviews the games in the background.
    sleep 10
    photograph "$PICTURES/progress.png"
    close_game
}

# Opens the small match that the tests use.
photograph_imported_match() {
    use_home imported
    open_game review "$PICTURES/../../tests/data/import/match.ttrm" --player ann
    photograph "$PICTURES/rounds.png"
    press w 6
    sleep 1
    repaint
    photograph "$PICTURES/imported-round.png"
    close_game
}

# Solves the first five lessons, the last two of which have two boards, and returns to the list.
photograph_course() {
    local solution
    use_home course
    open_game train
    press Down Return
    for solution in \
        'left left left drop right right right drop' \
        'cw left left drop' \
        'ccw right right drop' \
        'left left left drop right right right right drop' \
        'right right right right drop left left left drop' \
        'left left left drop right drop right right right right drop left left left left drop right right drop' \
        'left drop right right drop left left drop right right right right drop'; do
        play_plan 0.05 1 <<<"$solution"
        press Return
    done
    press Escape
    photograph "$PICTURES/course.png"
    close_game
}

use_home planning
plan_game modern endless "$SHOW_SEED" 35 "$UNLIMITED" "$UNLIMITED" >"$SCRATCH/show"
start_display
make_animation
photograph_classic_game
photograph_versus
photograph_menu_and_settings
photograph_course
photograph_imported_match
play_history
photograph_review_and_progress
