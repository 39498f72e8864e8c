#!/usr/bin/env python3
"""Key-to-screen time of several games, tap by tap in turn, so that a noisy machine slows them all alike.

    keys.py TAPS 'START KEYS:COMMAND'...
"""

from __future__ import annotations

import shlex
import statistics
import sys
from contextlib import ExitStack

from feel import playing, tap
from terminal import LEFT, RIGHT

TAPS_A_GAME = 8


def main() -> None:
    taps, *games = sys.argv[1:]
    times: dict[str, list[float]] = {game: [] for game in games}
    for _ in range(int(taps) // TAPS_A_GAME):
        with ExitStack() as stack:
            running = {}
            for game in games:
                keys, command = game.split(":", 1)
                start = [key.encode().decode("unicode_escape").encode() for key in keys.split(",") if key]
                running[game] = stack.enter_context(playing(shlex.split(command), start, 0))
            for number in range(TAPS_A_GAME):
                for game, terminal in running.items():
                    terminal.wait(0.03)
                    if shown := tap(terminal, (LEFT, RIGHT)[number % 2]):
                        times[game].append(shown[0])
    for game, measured in times.items():
        print(f"{statistics.median(measured):.3f} ms over {len(measured)} taps  {game}")


if __name__ == "__main__":
    main()
