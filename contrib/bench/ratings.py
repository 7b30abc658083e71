"""The rating list of a long history: its time, its memory, and a live clock beside it."""
import http.client
import json
import time
from contextlib import closing
from functools import partial
from statistics import median
from typing import Iterator
from urllib.parse import quote

import history
from harness import HOST, PATIENCE, Bench, expect, peak_megabytes
from organiser import Organiser, beside_a_game
from table import Row


def invent(bench: Bench, times: int) -> int:
    """Returns the number of its games."""
    games = times * bench.scaled(history.GAMES)
    history.invent(bench, games, times * bench.scaled(history.PLAYERS, least=40),
                   times * bench.scaled(history.EVENTS))
    return games


def time_list(bench: Bench, games: int) -> float:
    seconds, output = bench.timed(bench.gomokud, "ratings", "--format", "json")
    expect("games", sum(row["games"] for row in json.loads(output)["ratings"]), 2 * games)
    return seconds


def peak_of_list(bench: Bench) -> float:
    peak = 1.0  # a tiny list may be over before it is looked at
    with bench.started([bench.gomokud, "ratings", "--format", "json"]) as process:
        while process.poll() is None:
            peak = max(peak, peak_megabytes(process.pid))
            time.sleep(0.002)
    expect("exit status", process.returncode, 0)
    return peak


def measure_list(bench: Bench, games: int) -> tuple[float, float]:
    return median(time_list(bench, games) for _ in range(min(bench.runs, 5))), peak_of_list(bench)


def time_report(event: str, organiser: Organiser) -> float:
    start = time.perf_counter()
    with closing(http.client.HTTPConnection(HOST, organiser.port, timeout=PATIENCE)) as connection:
        connection.request("GET", f"/api/tournaments/{quote(event)}")
        response = connection.getresponse()
        expect("the status of the report", response.status, 200)
        standings = json.load(response)["standings"]
    expect("everybody is rated", all(row["rating_after"] for row in standings), True)
    return time.perf_counter() - start


def rating_list(bench: Bench) -> Iterator[Row]:
    games = invent(bench, 1)
    seconds, peak = measure_list(bench, games)
    yield Row(f"the whole-history list of {games:,} games", f"{seconds:.2f} s, {peak:.0f} MB",
              "under 2 s and 100 MB", seconds < 2 and peak < 100)
    (latest,), = bench.sql("SELECT name FROM tournament ORDER BY id DESC LIMIT 1")
    lost = median(beside_a_game(bench, partial(time_report, latest))[2]
                  for _ in range(min(bench.runs, 3)))
    yield Row("the most that a person's move was overcharged while `serve` computed it",
              f"{lost:.0f} ms", "under 50 ms", lost < 50)
    games = invent(bench, 10)
    longer, larger = measure_list(bench, games)
    yield Row(f"the list of {games:,} games",
              f"{longer:.2f} s, {larger:.0f} MB: "
              f"{longer / seconds:.1f} and {larger / peak:.1f} times as much",
              "at most 15 times", max(longer / seconds, larger / peak) <= 15)
