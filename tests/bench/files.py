#!/usr/bin/env python3
"""How modoki does with long games, many records, kills and games that end at once.

    files.py PATH_TO_MODOKI
"""

from __future__ import annotations

import json
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from feel import first_frame_ms
from terminal import DOWN, RIGHT, Terminal

MODOKI = str(Path(sys.argv[1]).resolve())
DATA = ".local/share/modoki"
LOSE = b" ." * 40


def long_game(hours: int) -> str:
    """Modern rules at up to level 20 and beyond, 2.5 pieces a second: Os that fill two rows in five."""
    moves = [["leftmost"], ["left", "left"], [], ["right", "right"], ["rightmost"]]
    pieces = hours * 9000
    lines = ["modoki replay 1", "rules modern", "queue " + "O" * pieces]
    for piece in range(pieces):
        lines += [f"{piece * 40} {sign}{key}" for key in moves[piece % 5] + ["cw", "ccw"] for sign in "+-"]
        lines += [f"{piece * 40 + 40} {sign}drop" for sign in "+-"]
    return "\n".join(lines)


def run(home: Path, *args: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([MODOKI, *args], env={"HOME": str(home)}, capture_output=True, check=False)


def median_ms(home: Path, *args: str) -> float:
    def once() -> float:
        start = time.perf_counter()
        run(home, *args).check_returncode()
        return (time.perf_counter() - start) * 1000

    return round(statistics.median(once() for _ in range(41)), 1)


def answer_ms(game: Terminal, key: bytes) -> float:
    seen = len(game.chunks)
    sent = game.send(key, 0.5)
    return round((game.chunks[seen][0] - sent) * 1000, 1)


def long_games(home: Path) -> None:
    for hours in (1, 10):
        path = home / "long.replay"
        path.write_text(long_game(hours))
        assert json.loads(run(home, "verify", str(path), "--json").stdout)["ticks"] == hours * 360_000
        with Terminal([MODOKI, "watch", str(path)]) as game:
            game.until("playing", 10)
            game.send(b" ", 0.2)
            seek = max(answer_ms(game, bytes([key])) for key in b"918273,.,0")
            print(f"{hours} h: verify {median_ms(home, 'verify', str(path))} ms, slowest seek {seek} ms, {game.peak_memory_kib()} KiB watching")


def many_records(home: Path) -> None:
    def first_frame() -> float:
        with Terminal([MODOKI], home=home) as game:
            game.wait(0.3)
            return first_frame_ms(game)

    before = statistics.median(first_frame() for _ in range(15))
    sample = json.loads((Path(__file__).parent.parent / "golden/records.jsonl").read_text().splitlines()[2])
    (home / DATA).mkdir(parents=True)
    games = (json.dumps({**sample, "id": f"{n:024}", "score": random.randrange(9999)}) + "\n" for n in range(100_000))
    (home / DATA / "records.jsonl").write_text("".join(games))
    after = statistics.median(first_frame() for _ in range(15))
    print(f"100,000 games: first frame {after:.1f} ms ({before:.1f} with none), scores {median_ms(home, 'scores')} ms, stats {median_ms(home, 'stats')} ms")
    for name, key, words, move in (("scores", b"2", "DATE", DOWN), ("progress", b"1", "PIECES/S", RIGHT)):
        with Terminal([MODOKI], home=home) as game:
            game.wait(0.5)
            game.send(b"p" + DOWN * 4, 0.2)  # History in the menu
            sent = game.send(key)
            assert game.until(words, 5, every=0.005)
            opened = (game.chunks[-1][0] - sent) * 1000
            print(f"  the {name} screen: {opened:.0f} ms, and a key on it {answer_ms(game, move)} ms")


def endings(home: Path) -> list[str]:
    """Of every game on record, once it is certain that all files open."""
    assert not run(home, "scores").stderr
    replays = list((home / DATA / "replays").glob("*"))
    assert all(run(home, "verify", str(path)).returncode == 0 for path in replays)
    games = {game["id"]: game["ending"] for game in map(json.loads, (home / DATA / "records.jsonl").read_text().splitlines())}
    assert len(games) == len(replays), (len(games), len(replays))
    return list(games.values())


def kills(home: Path) -> None:
    seen = 0
    for _ in range(200):
        with Terminal([MODOKI], home=home) as game:
            game.until("SCORE", 5, every=0.005)
            game.send(LOSE, random.choice([0.001, 0.005, 0.02]) * random.random())
            if "GAME OVER" in game.text():
                seen += 1
                game.send(b"y . .", random.random() * 0.005)
            game.signal(signal.SIGKILL)
    print(f"200 kills: {seen} games seen to end, {endings(home).count('lost')} on record as ended, every file opens")


def at_once(home: Path) -> None:
    with ExitStack() as stack:
        games = [stack.enter_context(Terminal([MODOKI], home=home)) for _ in range(20)]
        assert all(game.until("SCORE", 5) for game in games)
        for game in games:
            os.write(game.master, LOSE + b"n")
        assert all(game.exit_status(5) == 0 for game in games)
    print(f"20 at once: {len(endings(home))} on record")


if __name__ == "__main__":
    for measure in (long_games, many_records, kills, at_once):
        with tempfile.TemporaryDirectory() as directory:
            measure(Path(directory))
