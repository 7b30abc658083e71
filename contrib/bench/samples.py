"""The export of training samples: its rate, and that its memory does not grow with the games."""
import json
import random
import subprocess
import time
from functools import partial
from statistics import median
from typing import Iterator

from archive import IMPORTED_MOVES, invent_game
from harness import Bench, Failure, expect, peak_megabytes
from table import Row

LAYOUTS = ["csv", "bin", "binpack", "bin --lz4"]
BIN_BYTES_A_GAME = sum(4 + 2 * stones for stones in range(IMPORTED_MOVES))


def import_scored(bench: Bench, name: str, games: int) -> None:
    lot = random.Random(1)
    with (bench.folder / "invented").open("w") as file:
        for _ in range(games):
            scores = [lot.randrange(-900, 900) for _ in range(IMPORTED_MOVES)]
            file.write(json.dumps({**invent_game(lot), "scores": scores}) + "\n")
    bench.timed(bench.gomokud, "import", "--name", name, "invented")


def export(bench: Bench, name: str, layout: str) -> tuple[int, float]:
    """The bytes that come through a pipe, and the peak of memory meanwhile."""
    words = [bench.gomokud, "export", name, "--format", *f"samples-{layout}".split()]
    length, peak = 0, 0.0
    with bench.started(words, stdout=subprocess.PIPE) as process:
        while process.stdout and (part := process.stdout.read(1 << 20)):
            length, peak = length + len(part), max(peak, peak_megabytes(process.pid))
        bench.finish(process)
    return length, peak


def time_export(bench: Bench, layout: str, games: int) -> float:
    start = time.perf_counter()
    length = export(bench, "many", layout)[0]
    seconds = time.perf_counter() - start
    if layout == "bin":
        expect("bytes", length, games * BIN_BYTES_A_GAME)
    elif length < games * IMPORTED_MOVES:
        raise Failure(f"samples-{layout} has only {length} bytes")
    return seconds


def export_rate(bench: Bench) -> Iterator[Row]:
    games = bench.scaled(20_000, least=20)
    bench.wipe()
    import_scored(bench, "many", games)
    import_scored(bench, "few", games // 10)
    times = bench.paired({layout: partial(time_export, bench, layout, games) for layout in LAYOUTS})
    for layout in LAYOUTS:
        rate = games * IMPORTED_MOVES / median(times[layout])
        yield Row(f"export of samples-{layout}", f"{rate:,.0f} positions/s",
                  "1,000,000 positions/s", rate >= 1_000_000)
    few, many = (export(bench, name, "csv")[1] for name in ("few", "many"))
    yield Row(f"its memory for {games // 10:,} games, and for {games:,}",
              f"{few:.0f} MB, {many:.0f} MB", "at most 3 MB more", many - few <= 3)
