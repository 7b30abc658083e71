"""What the measurements share: a scratch folder, the programs, paired runs and their checks."""
import math
import re
import shlex
import shutil
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any, Callable, Iterable, Iterator, Optional, Sequence

PATIENCE = 120  # seconds; only a hang should ever reach it
HOST = "127.0.0.1"
MOVES = 100  # in a game, as in floor.c
WORKLOAD = {"rule": "standard", "size": 15, "opening": "standard", "move_limit": MOVES,
            "move_time": "5s", "game_time": "60s"}
Words = Sequence[object]


class Failure(Exception):
    """A run did not do the work that it was timed for."""


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise Failure(f"{what}: {found}, instead of {wanted}")


def percentile_99(values: Iterable[float]) -> float:
    ordered = sorted(values)
    return ordered[math.ceil(0.99 * len(ordered)) - 1]


def median_ratio(values: list[float], others: list[float]) -> float:
    return median(value / other for value, other in zip(values, others))


def peak_megabytes(pid: int) -> float:
    """From /proc, since the figure of wait4() would include this script's own before exec. It is 0
    once the process has ended."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0


def section(title: str, settings: dict[str, Any]) -> str:
    return f"[{title}]\n" + "".join(f"{key} = {value}\n" for key, value in settings.items())


@dataclass
class Bench:
    gomokud: Path
    build: Path
    folder: Path
    runs: int
    scale: float
    peer: Optional[Path]

    @property
    def instant(self) -> Path:
        return self.build / "bench-instant"

    def scaled(self, count: int, least: int = 2) -> int:
        return max(least, round(count * self.scale))

    def paired(self, trials: dict[str, Callable[[], float]]) -> dict[str, list[float]]:
        """Each run takes every trial once, and starts with another than the run before."""
        results: dict[str, list[float]] = {name: [] for name in trials}
        names = list(trials)
        for run in range(self.runs):
            first = run % len(names)
            for name in names[first:] + names[:first]:
                results[name].append(trials[name]())
        return results

    def median(self, trial: Callable[[], float]) -> float:
        return median(trial() for _ in range(self.runs))

    def timed(self, *words: object, **options: Any) -> tuple[float, str]:
        """The wall time and the output of a program that must succeed."""
        with (self.folder / "output").open("w+") as output:
            start = time.perf_counter()
            with self.started(words, stdout=output, **options) as process:
                self.finish(process)
                seconds = time.perf_counter() - start
            output.seek(0)
            return seconds, output.read()

    @contextmanager
    def started(self, words: Words, stdout: Any = subprocess.DEVNULL,
                **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
        with (self.folder / "log").open("w") as log:
            process = subprocess.Popen([str(word) for word in words], cwd=self.folder, stderr=log,
                                       stdin=subprocess.DEVNULL, stdout=stdout, **options)
        with process:
            try:
                yield process
            finally:
                process.kill()

    def finish(self, process: "subprocess.Popen[bytes]") -> None:
        """Popen's own timeout polls, in steps too coarse to time a program by."""
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.daemon = True
        watchdog.start()
        status = process.wait()
        watchdog.cancel()
        if status != 0:
            raise Failure(f"exit status {status}\n{self.log()[-2000:]}")

    def log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def port(self, daemon: "subprocess.Popen[bytes]") -> int:
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(r"Listening on \S+:(\d+)\. ", self.log())):
            if daemon.poll() is not None or time.monotonic() > deadline:
                raise Failure(f"the daemon does not listen\n{self.log()}")
            time.sleep(0.001)
        return int(found[1])

    @contextmanager
    def serving(self, *words: str, **options: Any) -> Iterator[tuple[int, int]]:
        """The process id and the port of a daemon."""
        with self.started([self.gomokud, "serve", *words, "--listen", f"{HOST}:0"],
                          **options) as daemon:
            yield daemon.pid, self.port(daemon)

    def ctl(self, *words: str) -> str:
        done = subprocess.run([str(self.gomokud), "ctl", *words], cwd=self.folder, text=True,
                              capture_output=True, timeout=PATIENCE)
        if done.returncode != 0:
            raise Failure(f"ctl {words[0]}: {done.stderr}")
        return done.stdout

    def wipe(self) -> None:
        shutil.rmtree(self.folder / "gomokud.db.backups", ignore_errors=True)
        for path in self.folder.glob("gomokud.db*"):
            if path.is_file():
                path.unlink()

    def prepare(self, text: str) -> Words:
        """Returns the command that plays this tournament, into a new database."""
        self.wipe()
        (self.folder / "bench.ini").write_text(text)
        return self.gomokud, "run", "bench.ini"

    def prepare_engines(self, settings: dict[str, Any], arguments: Words = (), players: int = 2,
                        **engines: object) -> Words:
        command = shlex.join(str(word) for word in (self.instant, *arguments))
        return self.prepare(section("tournament", {**WORKLOAD, **settings})
                            + section("engines", {"command": command, "reuse": "yes", **engines})
                            + "".join(f"[engine e{number}]\n" for number in range(players)))

    def sql(self, statement: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(self.folder / "gomokud.db")) as database, database:
            database.execute("PRAGMA foreign_keys = ON")
            return database.execute(statement, values).fetchall()

    def expect_played(self, games: int, moves: int = MOVES) -> None:
        expect("endings, games and moves",
               self.sql("SELECT reason, count(*), sum(json_array_length(actions)) FROM game"
                        " GROUP BY reason"),
               [("move-limit", games, games * moves)])

    def floor(self, games: int, tables: int, arguments: Words = (), flags: Words = (),
              wrapper: Words = ()) -> tuple[float, list[int]]:
        """The bare relay's wall time, and the microseconds that it added to each timed move."""
        seconds, output = self.timed(self.build / "bench-floor", *flags, games, tables, *wrapper,
                                     self.instant, *arguments)
        *added, moves = map(int, output.split())
        expect("moves relayed", moves, games * MOVES)
        return seconds, added
