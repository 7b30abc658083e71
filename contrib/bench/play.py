"""The cost of playing engines that answer at once: wall time, memory and descriptors."""
import fcntl
import os
import re
import resource
import time
from functools import partial
from statistics import median
from typing import Callable, Iterator

from harness import MOVES, PATIENCE, Bench, expect, median_ratio, peak_megabytes
from table import Row

GAMES = 1024
USUAL_FILE_LIMIT = 1024


def time_gomokud(bench: Bench, games: int, tables: int, pin: str) -> float:
    seconds = bench.timed(*bench.prepare_engines({"games": games, "concurrency": tables,
                                                  "pin": pin}))[0]
    bench.expect_played(games)
    return seconds


def time_peer(bench: Bench, games: int, tables: int, *program: object) -> float:
    """The peer, or a program that takes its flags."""
    record, engine = bench.folder / "games.sgf", bench.folder / "instant"
    record.unlink(missing_ok=True)
    if not engine.exists():
        engine.symlink_to(bench.instant)  # it would split a path at a space
    seconds = bench.timed(*(program or [bench.peer]), "-each", "tc=60/5",
                          "-engine", "name=a", "cmd=./instant",
                          "-engine", "name=b", "cmd=./instant", "-rule", 1, "-boardsize", 15,
                          "-games", games, "-concurrency", tables, "-drawafter", MOVES,
                          "-sgf", record.name)[0]
    expect("the peer's moves", len(re.findall(r";[BW]\[", record.read_text())), games * MOVES)
    return seconds


def wall_time_at(bench: Bench, games: int, tables: int) -> Iterator[Row]:
    trials: dict[str, Callable[[], float]] = {
        "free": partial(time_gomokud, bench, games, tables, "no"),
        "free floor": lambda: bench.floor(games, tables)[0],
        "flags": partial(time_peer, bench, games, tables, bench.gomokud, "c-gomoku-cli"),
        "pinned": partial(time_gomokud, bench, games, tables, "yes"),
        "pinned floor": lambda: bench.floor(games, tables, flags=["--pin"])[0]}
    if bench.peer:
        trials["peer"] = partial(time_peer, bench, games, tables)
    times = bench.paired(trials)
    shown = {name: f"{median(values):.2f} s" for name, values in times.items()}
    title = f"{games:,} games at concurrency {tables}, `reuse = yes`"
    for name, what, most in (("free", title, 0.75),
                             ("flags", "the same, as `gomokud c-gomoku-cli`", 0.75),
                             ("pinned", "the same, `pin = yes`", 0.75)):
        figure, is_met = shown[name], None
        if bench.peer:
            share = median_ratio(times[name], times["peer"])
            figure, is_met = f"{figure}, {share:.2f} of the peer", share <= most
        floor = shown["pinned floor" if name == "pinned" else "free floor"]
        yield Row(what, figure, f"at most {most} of the peer", is_met, floor,
                  shown.get("peer", ""))
    ratio = median_ratio(times["pinned"], times["pinned floor"])
    yield Row("the same, against the pinned floor", f"{ratio:.2f}", "at most 1.2", ratio <= 1.2)


def wall_time(bench: Bench) -> Iterator[Row]:
    for tables in 1, 2, 16:
        yield from wall_time_at(bench, bench.scaled(GAMES, least=16), tables)


def peak_of_run(bench: Bench, games: int) -> float:
    """Its output is full at first, so it cannot end before its memory has been read once."""
    reader, writer = os.pipe()
    filler = bytes(fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ))
    words = bench.prepare_engines({"games": games, "concurrency": 2})
    with open(reader, "rb") as output, open(writer, "wb", buffering=0) as pipe:
        pipe.write(filler)
        with bench.started(words, stdout=pipe) as daemon:
            peak, deadline = peak_megabytes(daemon.pid), time.monotonic() + PATIENCE
            output.read(len(filler))
            while time.monotonic() < deadline and (latest := peak_megabytes(daemon.pid)):
                peak = latest
                time.sleep(0.002)
            bench.finish(daemon)
    bench.expect_played(games)
    return peak


def memory(bench: Bench) -> Iterator[Row]:
    games = bench.scaled(GAMES, least=16)
    peaks = bench.paired({"few": partial(peak_of_run, bench, games),
                          "many": partial(peak_of_run, bench, 10 * games)})
    few, growth = median(peaks["few"]), median_ratio(peaks["many"], peaks["few"]) - 1
    yield Row(f"peak resident memory, {games:,} games at concurrency 2", f"{few:.1f} MB",
              "under 20 MB", few < 20)
    yield Row(f"the same, {10 * games:,} games", f"{median(peaks['many']):.1f} MB, {growth:+.0%}",
              "within 10%", abs(growth) <= 0.1)


def lower_file_limit() -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(USUAL_FILE_LIMIT, most), most))


def time_meeting(bench: Bench, tables: int) -> float:
    """No engine opens its game until every table is waiting for an opening move."""
    meeting = bench.folder / "meeting"
    meeting.unlink(missing_ok=True)
    words = bench.prepare_engines({"games": tables, "concurrency": tables, "move_time": "60s"},
                                  ("meet", meeting, tables))
    seconds = bench.timed(*words, preexec_fn=lower_file_limit)[0]
    bench.expect_played(tables)
    expect("games that met", meeting.stat().st_size, tables)
    return seconds


def many_tables(bench: Bench) -> Iterator[Row]:
    tables = bench.scaled(256)
    seconds = bench.median(partial(time_meeting, bench, tables))
    yield Row(f"{tables} tables at once, from a soft limit of {USUAL_FILE_LIMIT:,} descriptors",
              f"runs, in {seconds:.2f} s", "runs", True)
