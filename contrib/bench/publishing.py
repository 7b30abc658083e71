"""`gomokud publish` on the invented history: all of it, and again after one more event."""
import re
import shutil
from statistics import median
from typing import Iterator

import history
from harness import Bench, expect
from table import Row

MOST_RUNS = 3


def publish(bench: Bench) -> tuple[float, int]:
    """The wall time, and how many files were written."""
    seconds, output = bench.timed(bench.gomokud, "publish", "--out", "site")
    (events, players), = bench.sql("SELECT (SELECT count(*) FROM tournament), count(*) FROM player")
    for folder, count in ("events", events), ("players", players):
        expect(f"pages of {folder}", len(list(bench.folder.glob(f"site/{folder}/[0-9]*"))), count)
    written = re.search(r"(\d+) written", output)
    return seconds, int(written[1]) if written else 0


def site(bench: Bench) -> Iterator[Row]:
    games, players, events = (bench.scaled(count) for count in
                              (history.GAMES, history.PLAYERS, history.EVENTS))
    history.invent(bench, games, players, events)
    first, again = [], []
    for _ in range(min(bench.runs, MOST_RUNS)):
        first.append(publish(bench))
        expect("files written with nothing new", publish(bench)[1], 0)
        history.add_event(bench)
        again.append(publish(bench))
        shutil.rmtree(bench.folder / "site")
    whole = f"publishing {games:,} games, {players:,} players and {events:,} events"
    for what, runs, limit in (whole, first, 30), ("the same, after one more event", again, 10):
        seconds = median(seconds for seconds, _ in runs)
        yield Row(what, f"{seconds:.1f} s, {runs[0][1]:,} files written", f"under {limit} s",
                  seconds < limit)
