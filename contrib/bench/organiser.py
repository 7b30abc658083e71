"""What an organiser's work costs in a large event, and in a database of many."""
import http.client
import json
import os
import shutil
import signal
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import Callable, Iterator

from harness import HOST, PATIENCE, Bench, Failure, expect, median_ratio, peak_megabytes
from spectators import PAUSE, Person
from table import Row

PAPER = {"on_paper": True, "best_of": 1, "seed": 1}
LARGEST_ROUND_ROBIN = 1414
SWISS_ROUND = 9
BOARD = 26
QUIET = 0.3  # seconds, which outlast the pause between two bulletins to the pages
# One game for each match that has none, won by either side.
FILL_OPEN_MATCHES = """
    INSERT OR IGNORE INTO game (tournament_id, match, number, opener_side, black_side, result,
                                reason, rule, size, opening)
    SELECT tournament_id, match, 1, 0, 0, iif(match * 7919 % 13 < 7, '1-0', '0-1'), 'recorded',
           rule, size, opening
    FROM pairing JOIN tournament ON id = tournament_id WHERE second IS NOT NULL"""


class Organiser:
    def __init__(self, bench: Bench, pid: int, port: int) -> None:
        self.bench, self.pid, self.port = bench, pid, port
        self.token = bench.ctl("link").strip().rpartition("#")[2]

    def send(self, command: str, **parameters: object) -> tuple[int, bytes]:
        with closing(http.client.HTTPConnection(HOST, self.port, timeout=PATIENCE)) as connection:
            connection.request("POST", "/api/commands",
                               json.dumps({"command": command, **parameters}).encode(),
                               {"Authorization": f"Bearer {self.token}"})
            response = connection.getresponse()
            return response.status, response.read()

    def do(self, command: str, **parameters: object) -> bytes:
        status, body = self.send(command, **parameters)
        expect(f"the status of {command}, {body[:200]!r}", status, 200)
        return body

    def start(self, name: str, players: int, **settings: object) -> None:
        self.do("create", name=name, settings=settings,
                people="\n".join(f"p{number}" for number in range(players)))
        self.do("start", tournament=name)

    def cpu_seconds(self) -> float:
        """Of all its threads, from the clock that clock_getcpuclockid() names."""
        return time.clock_gettime(~self.pid << 3 | 2)

    def wait_until_quiet(self) -> None:
        span, deadline = max(0.02, QUIET * self.bench.scale), time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            before = self.cpu_seconds()
            time.sleep(span)
            if self.cpu_seconds() - before < span / 20:
                return
        raise Failure("the daemon never came to rest")


@contextmanager
def organising(bench: Bench) -> Iterator[Organiser]:
    with bench.serving() as (pid, port):
        yield Organiser(bench, pid, port)


def wait_for_sql(bench: Bench, query: str, wanted: object) -> None:
    deadline = time.monotonic() + PATIENCE
    while (found := bench.sql(query)[0][0]) != wanted and time.monotonic() < deadline:
        time.sleep(0.02)
    expect(query, found, wanted)


def build_swiss(bench: Bench, players: int) -> None:
    """The daemon pairs each round, and SQL gives it its results."""
    bench.wipe()
    for round_ in range(1, SWISS_ROUND + 1):
        with organising(bench) as organiser:
            if round_ == 1:
                organiser.start("bench", players, format="swiss", rounds=SWISS_ROUND, **PAPER)
            wait_for_sql(bench, "SELECT max(round) FROM pairing", round_)
        if round_ < SWISS_ROUND:
            bench.sql(FILL_OPEN_MATCHES)


def build_round_robin(bench: Bench, players: int) -> int:
    """Returns the number of its matches. The players are even, so it has no byes."""
    bench.wipe()
    matches = players * (players - 1) // 2
    with organising(bench) as organiser:
        organiser.start("bench", players, format="round-robin", **PAPER)
        wait_for_sql(bench, "SELECT count(*) FROM pairing", matches)
    return matches


def result_milliseconds(bench: Bench, round_: int) -> float:
    """The round's last match stays open, so that none of these results sets off a pairing."""
    matches = bench.sql("SELECT match FROM pairing WHERE round = ? AND second IS NOT NULL"
                        " ORDER BY match LIMIT ?", round_, bench.runs + 1)[:-1]
    (games,), = bench.sql("SELECT count(*) FROM game")
    costs = []
    with organising(bench) as organiser:
        organiser.wait_until_quiet()
        for match, in matches:
            before = organiser.cpu_seconds()
            organiser.do("game", tournament="bench", match=match, winner="first")
            organiser.wait_until_quiet()
            costs.append(1000 * (organiser.cpu_seconds() - before))
    expect("games", bench.sql("SELECT count(*) FROM game"), [(games + len(matches),)])
    return median(costs)


def round_robin_size(bench: Bench) -> int:
    return 2 * bench.scaled(LARGEST_ROUND_ROBIN // 2)


def own_results_seconds(bench: Bench) -> float:
    """The first to ask pays for everybody's."""
    with organising(bench) as organiser:
        token = bench.ctl("links", "bench").splitlines()[0].rpartition("#")[2]
        organiser.wait_until_quiet()
        before = organiser.cpu_seconds()
        with closing(Person(organiser.port, token)) as person:
            person.connection.request("GET", "/api/me/results", headers=person.headers)
            expect("the status of his results", person.connection.getresponse().status, 200)
        return organiser.cpu_seconds() - before


def results(bench: Bench) -> Iterator[Row]:
    few, many = bench.scaled(500, least=30), bench.scaled(5000, least=40)
    build_swiss(bench, few)
    small = result_milliseconds(bench, SWISS_ROUND)
    yield Row(f"processor time to enter one result, Swiss of {few:,} in round {SWISS_ROUND}",
              f"{small:.2f} ms", "under 5 ms", small < 5)
    build_swiss(bench, many)
    large = result_milliseconds(bench, SWISS_ROUND)
    yield Row(f"the same, Swiss of {many:,}", f"{large:.2f} ms, {large / small:.2f} times",
              "under 5 ms, and at most twice", large < 5 and large <= 2 * small)
    players = round_robin_size(bench)
    build_round_robin(bench, players)
    cost = result_milliseconds(bench, 1)
    yield Row(f"the same, round robin of {players:,}", f"{cost:.2f} ms", "under 5 ms", cost < 5)
    players = 2 * bench.scaled(250)
    build_round_robin(bench, players)
    cost = own_results_seconds(bench)
    yield Row(f"processor time for all players' own results, round robin of {players:,}",
              f"{cost:.2f} s", "under 1 s", cost < 1)


def time_status(ask: Callable[[], bytes], matches: int) -> float:
    start = time.perf_counter()
    answer = ask()
    seconds = time.perf_counter() - start
    expect("matches listed", answer.count(b'"fixed_games"'), matches)
    return seconds


def harmless_points(colour: int) -> Iterator[str]:
    """As those of instant.c, they make no five."""
    return (f"{chr(ord('a') + x)}{y + 1}" for y in range(BOARD) for x in range(BOARD)
            if (x // 2 + y) % 2 == colour)


def overcharges(people: list[Person], game: int) -> Iterator[float]:
    """Plays a move for each value: the milliseconds charged beyond what its player had taken."""
    points = [harmless_points(colour) for colour in range(2)]
    answered = time.perf_counter()
    for ply in range(BOARD * BOARD - 1):
        time.sleep(PAUSE)
        people[ply % 2].send(action="place", game=game, ply=ply, points=[next(points[ply % 2])])
        taken = 1000 * (time.perf_counter() - answered)
        charged = people[ply % 2].answer()["times_ms"][ply]
        answered = time.perf_counter()
        yield max(0, charged - taken)


def beside_a_game(bench: Bench, work: Callable[[Organiser], float]) -> tuple[float, float, float]:
    """The work's seconds, the peak megabytes of a new daemon, and the most that a person lost."""
    with organising(bench) as organiser:
        name = f"people {bench.sql('SELECT count(*) FROM tournament')[0][0]}"
        organiser.start(name, 2, best_of=1, rule="freestyle", size=BOARD, opening="standard",
                        move_time="1h")
        first, second = (Person(organiser.port, link.rpartition("#")[2])
                         for link in bench.ctl("links", name).splitlines())
        # A thread that handles a large answer would hold up the one that times the moves.
        with closing(first), closing(second), ProcessPoolExecutor(1) as process:
            process.submit(int).result()  # it is started before any clock
            first.get_ready()
            moves = overcharges([first, second], second.get_ready())
            asking = process.submit(work, organiser)
            worst = 0.0
            for excess in moves:
                worst = max(worst, excess)
                if asking.done():
                    break
            return asking.result(), peak_megabytes(organiser.pid), worst


def time_status_over_http(matches: int, organiser: Organiser) -> float:
    return time_status(partial(organiser.do, "status", tournament="bench"), matches)


def time_status_by_ctl(matches: int, organiser: Organiser) -> float:
    return time_status(lambda: organiser.bench.ctl("--json", "status", "bench").encode(), matches)


def status_of_round(bench: Bench, players: int) -> Row:
    what = f"`status` of one round, round robin of {players:,}"
    with organising(bench) as organiser:
        parameters = {"tournament": "bench", "round": players // 2}
        if organiser.send("status", **parameters)[0] == 400:
            return Row(what, "it takes no `round`", "under 0.2 s", False)
        ask = partial(organiser.do, "status", **parameters)
        seconds = bench.median(partial(time_status, ask, players // 2))
    return Row(what, f"{seconds:.3f} s", "under 0.2 s", seconds < 0.2)


def status(bench: Bench) -> Iterator[Row]:
    players = round_robin_size(bench)
    matches = build_round_robin(bench, players)
    yield status_of_round(bench, players)
    for way, ask in ("over HTTP", time_status_over_http), ("by `ctl --json`", time_status_by_ctl):
        seconds, peak, lost = map(median, zip(*(beside_a_game(bench, partial(ask, matches))
                                                for _ in range(min(bench.runs, 3)))))
        yield Row(f"`status` of all its {matches:,} matches {way}, and the daemon's peak memory",
                  f"{seconds:.2f} s, {peak:.0f} MB", "answered, in under 200 MB", peak < 200)
        yield Row("the most that a person's move was overcharged meanwhile", f"{lost:.0f} ms",
                  "under 50 ms", lost < 50)


def add_finished(bench: Bench, total: int) -> Path:
    """Brings the database to that many round robins of ten, and returns a copy of it."""
    with organising(bench) as organiser:
        for number in range(bench.sql("SELECT count(*) FROM tournament")[0][0], total):
            organiser.start(f"week {number}", 10, format="round-robin", **PAPER)
        wait_for_sql(bench, "SELECT count(*) FROM pairing", 45 * total)
    bench.sql(FILL_OPEN_MATCHES)
    with organising(bench):
        wait_for_sql(bench, "SELECT count(*) FROM tournament WHERE state = 'finished'", total)
    bench.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    return Path(shutil.copy(bench.folder / "gomokud.db", bench.folder / f"{total}.db"))


def time_start_up(bench: Bench, database: Path, peaks: list[float]) -> float:
    """Each start has a backup to make, and none waits for the disk because of the one before."""
    shutil.rmtree(f"{database}.backups", ignore_errors=True)
    os.sync()
    start = time.perf_counter()
    with bench.serving("--db", database.name) as (pid, port):
        with closing(http.client.HTTPConnection(HOST, port, timeout=PATIENCE)) as connection:
            connection.request("GET", "/")
            expect("the status of the page", connection.getresponse().status, 200)
        seconds = time.perf_counter() - start
        peaks.append(peak_megabytes(pid))
        listed = json.loads(bench.ctl("--db", database.name, "--json", "status"))["tournaments"]
        expect("tournaments", len(listed), int(database.stem))
        # A start after a kill may check the whole file first.
        os.kill(pid, signal.SIGTERM)
        os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    return seconds


def start_up(bench: Bench) -> Iterator[Row]:
    few = bench.scaled(100, least=1)
    peaks: dict[str, list[float]] = {"few": [], "many": []}
    times = bench.paired({name: partial(time_start_up, bench, add_finished(bench, count),
                                        peaks[name])
                          for name, count in (("few", few), ("many", 10 * few))})
    slower, larger = (median_ratio(values["many"], values["few"]) for values in (times, peaks))
    shown = {name: f"{median(times[name]):.3f} s, {median(peaks[name]):.1f} MB" for name in times}
    yield Row(f"start-up of `serve` with {few:,} finished tournaments", shown["few"], "none")
    yield Row(f"the same, {10 * few:,}", f"{shown['many']}: {slower:.2f} and {larger:.2f} times",
              "at most twice", max(slower, larger) <= 2)
