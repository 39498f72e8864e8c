#!/usr/bin/env python3
"""Over a minute of play: how true the clock runs, and the wake-ups once checkpoints are being written.

    steady.py PATH_TO_MODOKI [FLAG]...
"""

from __future__ import annotations

import json
import subprocess
import sys
from pathlib import Path

from feel import idle
from terminal import Terminal

MODOKI = str(Path(sys.argv[1]).resolve())

if __name__ == "__main__":
    with Terminal([MODOKI, "--seed", "1", "--record", "game", *sys.argv[2:]]) as game:
        game.until("SCORE", 5)
        stretches = []
        for to_wall in [b"\x1b[1;2D", b"\x1b[1;2C"] * 5:  # or the board would fill within the minute
            game.send(to_wall)
            stretches.append(idle(game, 6)["wakeups_per_s"])
        seconds = game.send(b"q") - game.chunks[0][0]
        game.exit_status(2)
        played = json.loads(subprocess.check_output([MODOKI, "verify", str(game.home / "game"), "--json"]))
    ticks, told = played["ticks"], played["milliseconds"] / 1000
    print(f"{ticks} ticks, told as {told:.3f} s, in {seconds:.3f} s, {sum(stretches) / len(stretches):.1f} wake-ups a second")
