"""Simulated ladders: how soon one sorts its field, and what choosing and rating cost."""
from typing import Iterator

from harness import Bench
from table import Row


def simulate(bench: Bench, *words: object) -> list[float]:
    _, output = bench.timed(bench.build / "bench-ladder", *map(str, words))
    return [float(word) for word in output.split()]


def ladder(bench: Bench) -> Iterator[Row]:
    field = bench.scaled(200, least=20)
    full, needed, correlation = simulate(bench, "sorting", field)
    yield Row(f"games that a ladder of {field} needs for a round robin's rank correlation",
              f"{needed:,.0f} against {full:,.0f}, for {correlation:.4f}: "
              f"{needed / full:.2f} as many", "at most 0.6", needed <= 0.6 * full)
    authors = bench.scaled(500, least=10)
    versions, games, choice, gathering, renewal = simulate(bench, "cost", authors, 2000 * authors)
    yield Row(f"processor time to choose a match, at {authors} authors, {versions:,.0f} versions "
              f"and {games:,.0f} games", f"{1000 * choice:.2f} ms at most", "under 10 ms",
              choice < 0.01)
    yield Row("to gather the results for the exact list, on the main loop",
              f"{1000 * gathering:.1f} ms")
    yield Row("to renew the exact list, on a worker", f"{renewal:.2f} s", "under 1 s", renewal < 1)
