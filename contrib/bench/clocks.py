"""How exact the clocks are, with engines that sleep for a known time."""
import os
from functools import partial
from pathlib import Path
from statistics import median
from typing import Iterator

from crowd import Crowd
from rig import MOVES, Rig, expect, percentile_99
from table import Row

SLEEPER = "sleep", 3
SYNC_MS = 200
EARLY_MS = 50


def gomokud_overcharge(rig: Rig, games: int, tables: int) -> float:
    """Records round down to a millisecond, so this takes the most that each can stand for."""
    rig.timed(*rig.prepare_engines({"games": games, "concurrency": tables}, SLEEPER,
                                   messages="yes"))
    rig.expect_played(games)
    moves = rig.sql("SELECT json_extract(actions, '$[' || (ply - 1) || '][1]'), text"
                    " FROM game JOIN remark ON game_id = id")
    expect("moves with the engine's own time", len(moves), games * MOVES)
    excesses = [charged + 1 - int(taken) / 1000 for charged, taken in moves]
    expect("every move was charged what it took", min(excesses) > 0, True)
    return percentile_99(excesses)


def floor_overcharge(rig: Rig, games: int, tables: int) -> float:
    return percentile_99(rig.floor(games, tables, SLEEPER)[1]) / 1000


def overcharge(rig: Rig) -> Iterator[Row]:
    many = rig.scaled(64)
    for tables, games, most in (1, rig.scaled(2, least=1), 1), (many, 2 * many, 5):
        excess = rig.paired({"gomokud": partial(gomokud_overcharge, rig, games, tables),
                             "floor": partial(floor_overcharge, rig, games, tables)})
        bound = median(excess["gomokud"])
        yield Row(f"time charged beyond what an engine took, 99th percentile, {tables} "
                  f"table{'s' * (tables > 1)}", f"under {bound:.2f} ms", f"under {most} ms",
                  bound <= most, f"{median(excess['floor']):.2f} ms")


def slow_disk(rig: Rig) -> dict[str, str]:
    """LD_PRELOAD cannot hold a path with a space in it."""
    (rig.folder / "disk.so").symlink_to(rig.build / "libbench-disk.so")
    return {**os.environ, "LD_PRELOAD": "./disk.so", "DISK_SYNC_MS": str(SYNC_MS),
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"}


def time_losses(rig: Rig) -> Iterator[Row]:
    tables, spectators, moves = rig.scaled(64), rig.scaled(500), rig.scaled(80, least=6)
    games = 4 * tables
    rig.prepare_engines({"games": games, "concurrency": tables, "move_limit": moves,
                         "move_time": f"{2 * EARLY_MS}ms", "game_time": "none"},
                        ("sleep", EARLY_MS), tolerance="0s", warmup="0s")
    with rig.serving(env=slow_disk(rig)) as (pid, port), Crowd(port, spectators) as crowd:
        expect("the disk is slowed", "bench-disk" in Path(f"/proc/{pid}/maps").read_text(), True)
        crowd.wait_for(b"event: live")
        rig.ctl("add", "bench.ini")
        rig.ctl("start", "bench")
        crowd.wait_for(b'"finished"')
    (losses, whole, played), = rig.sql(
        "SELECT sum(reason = 'time'), sum(reason = 'move-limit'), (SELECT count(*) FROM plies)"
        " FROM game")
    expect("games", losses + whole, games)
    yield Row(f"time losses in one run of {played:,} moves answered {EARLY_MS} ms early: {tables} "
              f"tables, {SYNC_MS} ms syncs, {spectators} spectators", str(losses), "none",
              losses == 0)
