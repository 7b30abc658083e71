"""How exact the clocks are, with engines that sleep for a known time."""
import os
from functools import partial
from pathlib import Path
from statistics import median
from typing import Iterator

from spectators import Spectators
from harness import MOVES, Bench, expect, percentile_99
from table import Row

SLEEPER = "sleep", 3
SYNC_MS = 200
EARLY_MS = 50


def gomokud_overcharge(bench: Bench, games: int, tables: int) -> float:
    """Records round down to a millisecond, so this takes the most that each can stand for."""
    bench.timed(*bench.prepare_engines({"games": games, "concurrency": tables}, SLEEPER,
                                       messages="yes"))
    bench.expect_played(games)
    moves = bench.sql("SELECT json_extract(actions, '$[' || (ply - 1) || '][1]'), text"
                      " FROM game JOIN remark ON game_id = id")
    expect("moves with the engine's own time", len(moves), games * MOVES)
    excesses = [charged + 1 - int(taken) / 1000 for charged, taken in moves]
    # Not every move: one during which the machine paused is forgiven that.
    expect("most moves were charged what they took", median(excesses) > 0, True)
    return percentile_99(excesses)


def floor_overcharge(bench: Bench, games: int, tables: int) -> float:
    return percentile_99(bench.floor(games, tables, SLEEPER)[1]) / 1000


def overcharge(bench: Bench) -> Iterator[Row]:
    many = bench.scaled(64)
    for tables, games, most in (1, bench.scaled(2, least=1), 1), (many, 2 * many, 5):
        excess = bench.paired({"gomokud": partial(gomokud_overcharge, bench, games, tables),
                               "floor": partial(floor_overcharge, bench, games, tables)})
        bound = median(excess["gomokud"])
        yield Row(f"time charged beyond what an engine took, 99th percentile, {tables} "
                  f"table{'s' * (tables > 1)}", f"under {bound:.2f} ms", f"under {most} ms",
                  bound <= most, f"{median(excess['floor']):.2f} ms")


def slow_disk(bench: Bench) -> dict[str, str]:
    """LD_PRELOAD cannot hold a path with a space in it."""
    (bench.folder / "disk.so").symlink_to(bench.build / "libbench-disk.so")
    return {**os.environ, "LD_PRELOAD": "./disk.so", "DISK_SYNC_MS": str(SYNC_MS),
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"}


def time_losses(bench: Bench) -> Iterator[Row]:
    tables, spectators, moves = bench.scaled(64), bench.scaled(500), bench.scaled(80, least=6)
    games = 4 * tables
    bench.prepare_engines({"games": games, "concurrency": tables, "move_limit": moves,
                           "move_time": f"{2 * EARLY_MS}ms", "game_time": "none"},
                          ("sleep", EARLY_MS), tolerance="0s", warmup="0s")
    with (bench.serving(env=slow_disk(bench)) as (pid, port),
          Spectators(port, spectators) as streams):
        expect("the disk is slowed", "bench-disk" in Path(f"/proc/{pid}/maps").read_text(), True)
        streams.wait_for(b"event: live")
        bench.ctl("add", "bench.ini")
        bench.ctl("start", "bench")
        streams.wait_for(b'"finished"')
    (losses, whole, played), = bench.sql(
        "SELECT sum(reason = 'time'), sum(reason = 'move-limit'), (SELECT count(*) FROM plies)"
        " FROM game")
    expect("games", losses + whole, games)
    yield Row(f"time losses in one run of {played:,} moves answered {EARLY_MS} ms early: {tables} "
              f"tables, {SYNC_MS} ms syncs, {spectators} spectators", str(losses), "none",
              losses == 0)
