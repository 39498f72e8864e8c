#!/usr/bin/env bash
# Tunes every aim from nothing, then puts the weights in place.
set -euo pipefail
cd "$(dirname "$0")/../.."
cargo build --release
work=$(mktemp -d)
tune() { target/release/modoki tune "$1" "$work/$1.txt" --positions "$2" --width "$3" --step "$4" --seed "$5"; }

tune attack 120000 6 500 0
tune attack 900000 8 400 1
tune attack 400000 30 300 2
cp "$work/attack.txt" "$work/score.txt"
tune score 300000 8 300 3
tune plain 600000 6 400 0
tune sprint 120000 4 500 0
tune dig 300000 4 500 0
tune dig 250000 4 300 5
mv "$work"/*.txt src/engine/weights/
rmdir "$work"
