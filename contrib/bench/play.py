"""The cost of playing engines that answer at once: wall time, memory and descriptors."""
import re
import resource
import time
from functools import partial
from pathlib import Path
from statistics import median
from typing import Callable, Iterator

from rig import MOVES, PATIENCE, Rig, expect, median_ratio
from table import Row

GAMES = 1024
USUAL_FILE_LIMIT = 1024


def time_gomokud(rig: Rig, games: int, tables: int, pin: str) -> float:
    seconds = rig.timed(*rig.prepare_engines({"games": games, "concurrency": tables,
                                              "pin": pin}))[0]
    rig.expect_played(games)
    return seconds


def time_peer(rig: Rig, games: int, tables: int) -> float:
    record, engine = rig.folder / "games.sgf", rig.folder / "instant"
    record.unlink(missing_ok=True)
    if not engine.exists():
        engine.symlink_to(rig.instant)  # it would split a path at a space
    seconds = rig.timed(rig.peer, "-each", "tc=60/5", "-engine", "name=a", "cmd=./instant",
                        "-engine", "name=b", "cmd=./instant", "-rule", 1, "-boardsize", 15,
                        "-games", games, "-concurrency", tables, "-drawafter", MOVES,
                        "-sgf", record.name)[0]
    expect("the peer's moves", len(re.findall(r";[BW]\[", record.read_text())), games * MOVES)
    return seconds


def wall_time_at(rig: Rig, games: int, tables: int) -> Iterator[Row]:
    trials: dict[str, Callable[[], float]] = {
        "free": partial(time_gomokud, rig, games, tables, "no"),
        "free floor": lambda: rig.floor(games, tables)[0],
        "pinned": partial(time_gomokud, rig, games, tables, "yes"),
        "pinned floor": lambda: rig.floor(games, tables, pin=True)[0]}
    if rig.peer:
        trials["peer"] = partial(time_peer, rig, games, tables)
    times = rig.paired(trials)
    shown = {name: f"{median(values):.2f} s" for name, values in times.items()}
    title = f"{games:,} games at concurrency {tables}"
    for name, what, most in ("free", title, 0.9), ("pinned", f"{title}, `pin = yes`", 0.67):
        figure, is_met = shown[name], None
        if rig.peer:
            share = median_ratio(times[name], times["peer"])
            figure, is_met = f"{figure}, {share:.2f} of the peer", share <= most
        yield Row(what, figure, f"at most {most} of the peer", is_met, shown[f"{name} floor"],
                  shown.get("peer", ""))
    ratio = median_ratio(times["pinned"], times["pinned floor"])
    yield Row("the same, against the pinned floor", f"{ratio:.2f}", "at most 1.3", ratio <= 1.3)


def wall_time(rig: Rig) -> Iterator[Row]:
    for tables in 1, 2, 16:
        yield from wall_time_at(rig, rig.scaled(GAMES, least=16), tables)


def peak_megabytes(rig: Rig, games: int) -> float:
    """From /proc, since the figure of wait4() would include this script's own before exec."""
    peak, deadline = 0, time.monotonic() + PATIENCE
    with rig.started(rig.prepare_engines({"games": games, "concurrency": 2})) as daemon:
        status = Path(f"/proc/{daemon.pid}/status")
        while time.monotonic() < deadline and (
                found := re.search(r"VmHWM:\s*(\d+)", status.read_text())):
            peak = int(found[1])
            time.sleep(0.002)
        rig.finish(daemon)
    rig.expect_played(games)
    expect("its memory was read", peak > 0, True)
    return peak * 1024 / 1e6


def memory(rig: Rig) -> Iterator[Row]:
    games = rig.scaled(GAMES, least=16)
    peaks = rig.paired({"few": partial(peak_megabytes, rig, games),
                        "many": partial(peak_megabytes, rig, 10 * games)})
    few, growth = median(peaks["few"]), median_ratio(peaks["many"], peaks["few"]) - 1
    yield Row(f"peak resident memory, {games:,} games at concurrency 2", f"{few:.1f} MB",
              "under 20 MB", few < 20)
    yield Row(f"the same, {10 * games:,} games", f"{median(peaks['many']):.1f} MB, {growth:+.0%}",
              "within 10%", abs(growth) <= 0.1)


def lower_file_limit() -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(USUAL_FILE_LIMIT, most), most))


def time_meeting(rig: Rig, tables: int) -> float:
    """No engine opens its game until every table is waiting for an opening move."""
    meeting = rig.folder / "meeting"
    meeting.unlink(missing_ok=True)
    words = rig.prepare_engines({"games": tables, "concurrency": tables, "move_time": "60s"},
                                ("meet", meeting, tables))
    seconds = rig.timed(*words, preexec_fn=lower_file_limit)[0]
    rig.expect_played(tables)
    expect("games that met", meeting.stat().st_size, tables)
    return seconds


def many_tables(rig: Rig) -> Iterator[Row]:
    tables = rig.scaled(256)
    seconds = rig.median(partial(time_meeting, rig, tables))
    yield Row(f"{tables} tables at once, from a soft limit of {USUAL_FILE_LIMIT:,} descriptors",
              f"runs, in {seconds:.2f} s", "runs", True)
