"""The cost of a fresh process for each game, which is the default: bare, and in the sandbox."""
import shutil
from functools import partial
from statistics import median
from typing import Callable, Iterator

from harness import Bench, Failure, Words, median_ratio
from play import GAMES, time_peer
from table import Row

CONCURRENCIES = 1, 2, 16


def time_gomokud(bench: Bench, games: int, tables: int, **engines: object) -> float:
    seconds = bench.timed(*bench.prepare_engines({"games": games, "concurrency": tables},
                                                 reuse="no", **engines))[0]
    bench.expect_played(games)
    return seconds


def time_floor(bench: Bench, games: int, tables: int, wrapper: Words = ()) -> float:
    return bench.floor(games, tables, flags=["--fresh"], wrapper=wrapper)[0]


def against_floor(title: str, times: dict[str, list[float]], most: float) -> Row:
    ratio = median_ratio(times["gomokud"], times["floor"])
    return Row(title, f"{median(times['gomokud']):.2f} s, {ratio:.2f} of the floor",
               f"at most {most} of the floor", ratio <= most, f"{median(times['floor']):.2f} s")


def fresh(bench: Bench) -> Iterator[Row]:
    games = bench.scaled(GAMES, least=16)
    for tables in CONCURRENCIES:
        trials: dict[str, Callable[[], float]] = {
            "gomokud": partial(time_gomokud, bench, games, tables),
            "floor": partial(time_floor, bench, games, tables)}
        if bench.peer:
            trials["peer"] = partial(time_peer, bench, games, tables)
        times = bench.paired(trials)
        yield against_floor(f"{games:,} games at concurrency {tables}, fresh processes", times, 1.5)
        if bench.peer:
            ratio = median_ratio(times["gomokud"], times["peer"])
            yield Row("the same, against the peer, which keeps its processes", f"{ratio:.2f}",
                      "at most 2.5", ratio <= 2.5, "", f"{median(times['peer']):.2f} s")


def least_sandbox(bench: Bench) -> Words:
    """gomokud's namespaces, with no more in view than the engine needs to start."""
    bwrap = shutil.which("bwrap")
    if not bwrap:
        raise Failure("bubblewrap is not installed")
    shown = [word for path in ("/usr", "/lib", "/lib64", bench.instant)
             for word in ("--ro-bind-try", path, path)]
    return [bwrap, "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL",
            "--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev", *shown, "--"]


def sandboxed(bench: Bench) -> Iterator[Row]:
    games, engine = bench.scaled(GAMES, least=16), "engine/instant"
    (bench.folder / "engine").mkdir()  # its folder may not hold the database
    shutil.copy(bench.instant, bench.folder / engine)
    for tables in CONCURRENCIES:
        times = bench.paired({
            "gomokud": partial(time_gomokud, bench, games, tables, command=engine, sandbox="yes"),
            "floor": partial(time_floor, bench, games, tables, least_sandbox(bench))})
        yield against_floor(f"{games:,} games at concurrency {tables}, in the sandbox", times, 1.3)
