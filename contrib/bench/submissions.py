"""What an author waits for, and what his largest upload costs the daemon."""
import http.client
import time
from contextlib import closing
from pathlib import Path
from typing import Iterator

from harness import HOST, PATIENCE, Bench, Failure, expect, peak_megabytes, section
from table import Row

STARTER = Path(__file__).resolve().parents[1] / "starters/starter.py"
PART, LARGEST = 4 << 20, 256 << 20


def post(port: int, token: str, body: bytes, query: str = "") -> int:
    with closing(http.client.HTTPConnection(HOST, port, timeout=PATIENCE)) as connection:
        connection.request("POST", f"/api/me/submissions{query}", body,
                           {"Authorization": f"Bearer {token}"})
        return connection.getresponse().status


def wait_for_games(bench: Bench, version: int, count: int) -> None:
    deadline = time.monotonic() + PATIENCE
    while bench.sql("SELECT count(*) FROM game_versions WHERE ? IN (iif(black = 'author',"
                    " black_version, 0), iif(white = 'author', white_version, 0))",
                    version)[0][0] < count:
        if time.monotonic() > deadline:
            raise Failure(f"version {version} does not play\n{bench.log()[-2000:]}")
        time.sleep(0.02)


def uploads(bench: Bench) -> Iterator[Row]:
    bench.prepare(section("tournament", {
        "format": "ladder", "ladder_games": 2, "submissions": "yes", "uploads_per_hour": 1000,
        "rule": "freestyle", "size": 20, "move_time": "5s"}) + section("engine author", {})
        + section("engine house", {"command": "pbrain-sparring --level 1"}))
    with bench.serving("bench.ini") as (pid, port):
        token = bench.ctl("links").strip().rpartition("#")[2]
        versions = iter(range(1, bench.runs + 1))

        def time_upload() -> float:
            version, start = next(versions), time.perf_counter()
            expect("the upload's status", post(port, token, STARTER.read_bytes()), 202)
            wait_for_games(bench, version, 1)
            seconds = time.perf_counter() - start
            wait_for_games(bench, version, 2)
            return seconds

        seconds = bench.median(time_upload)
        yield Row("from a Python upload to its first rated game", f"{seconds:.2f} s", "under 5 s",
                  seconds < 5)
        total, before = bench.scaled(LARGEST // PART) * PART, peak_megabytes(pid)
        for offset in range(0, total, PART):
            status = post(port, token, bytes(PART), f"?offset={offset}&total={total}")
        expect("the last part's status", status, 202)
        growth = peak_megabytes(pid) - before
        yield Row(f"the daemon's growth in an upload of {total >> 20} MiB", f"{growth:.1f} MB",
                  "under 16 MB", growth < 16)
