"""Work that grows with the size of an event: standings, resuming, import and Swiss pairing."""
import json
import random
import re
import signal
import subprocess
from datetime import date, timedelta
from functools import partial
from itertools import product
from statistics import median
from typing import Any, Iterator

from harness import Failure, Bench, expect
from table import Row

GAMES_A_MATCH = 51  # which takes 200 players just past a million
SHORT_GAME = 10
IMPORTED_MOVES = 61
# Every free place of the schedule gets the first game's moves, but a hash of its own, as real
# games have. Earlier entries win more often.
FILL_SCHEDULE = """
    WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?1)
    INSERT OR IGNORE INTO game (tournament_id, match, number, opener_side, black_side, result,
                                reason, rule, size, opening, actions, moves_hash)
    SELECT p.tournament_id, p.match, n, 1 - n % 2, 1 - n % 2,
           CASE WHEN (p.match + n) % 10 = 0 THEN '1/2-1/2'
                WHEN ((p.match * 7919 + n * 104729) % (4 * ?2) < 2 * ?2 + second - first) = n % 2
                THEN '1-0' ELSE '0-1' END,
           'organiser', g.rule, g.size, g.opening, g.actions, random()
    FROM (SELECT * FROM game LIMIT 1) g CROSS JOIN pairing p CROSS JOIN numbers
    WHERE second IS NOT NULL"""


def build_round_robin(bench: Bench, players: int) -> None:
    """A real run makes the schedule and the first games, and SQL the rest."""
    words = bench.prepare_engines({"format": "round-robin", "games": GAMES_A_MATCH,
                                   "concurrency": 2, "move_limit": SHORT_GAME}, players=players)
    with bench.started([*words, "--json"], stdout=subprocess.PIPE) as daemon:
        if not (daemon.stdout and daemon.stdout.readline()):
            raise Failure(f"no game was played\n{bench.log()}")
        daemon.send_signal(signal.SIGTERM)
        daemon.communicate()
    bench.sql(FILL_SCHEDULE, GAMES_A_MATCH, players)


def time_standings(bench: Bench, players: int, games: int) -> float:
    seconds, output = bench.timed(bench.gomokud, "report", "--format", "json")
    report = json.loads(output)
    expect("games", report["games"], games)
    expect("ratings", sum(row["elo"] is not None for row in report["standings"]), players)
    return seconds


def time_resuming(bench: Bench, games: int) -> float:
    bench.sql("DELETE FROM game WHERE id = (SELECT max(id) FROM game)")
    bench.sql("UPDATE tournament SET state = 'paused'")
    seconds, output = bench.timed(bench.gomokud, "run", "bench.ini", "--json")
    expect("moves of the games played",
           [len(json.loads(line)["moves"]) for line in output.splitlines()], [SHORT_GAME])
    expect("state and games",
           bench.sql("SELECT state, sum(first_wins + second_wins + draws) FROM tournament, tally"),
           [("finished", games)])
    return seconds


def million(bench: Bench) -> Iterator[Row]:
    players = bench.scaled(200, least=4)
    games = players * (players - 1) // 2 * GAMES_A_MATCH
    build_round_robin(bench, players)
    times = bench.paired({"standings with Elo": partial(time_standings, bench, players, games),
                          "resuming and playing the last game":
                          partial(time_resuming, bench, games)})
    for what, values in times.items():
        yield Row(f"{what}, {games:,} games of {players} players", f"{median(values):.2f} s",
                  "under 1 s", median(values) < 1)


def invent_game(lot: random.Random) -> dict[str, Any]:
    """Scattered stones that make no five, and then Black's five along the top."""
    black, white = (lot.sample([f"{chr(ord('a') + x)}{y + 1}" for x in range(15) for y in range(13)
                                if (x // 2 + y) % 2 == colour], IMPORTED_MOVES // 2 + 1)
                    for colour in (0, 1))
    black[-5:] = "a15", "b15", "c15", "d15", "e15"
    moves = [point for pair in zip(black, white) for point in pair][:IMPORTED_MOVES]
    names = [f"engine {number}" for number in lot.sample(range(20), 2)]
    return {"black": names[0], "white": names[1], "rule": "standard", "size": 15, "moves": moves,
            "times_ms": [lot.randrange(1, 5000) for _ in moves], "result": "1-0"}


def time_import(bench: Bench, source: str, games: int) -> float:
    bench.wipe()
    seconds = bench.timed(bench.gomokud, "import", "--name", "bench", source)[0]
    expect("endings, games and moves",
           bench.sql("SELECT reason, count(*), sum(json_array_length(actions)) FROM game"
                     " GROUP BY reason"),
           [("five", games, games * IMPORTED_MOVES)])
    return seconds


def import_rate(bench: Bench) -> Iterator[Row]:
    games, lot = bench.scaled(10000), random.Random(1)
    with (bench.folder / "invented").open("w") as file:
        file.writelines(json.dumps(invent_game(lot)) + "\n" for _ in range(games))
    time_import(bench, "invented", games)
    sources = {"jsonl": "jsonl", "sgf": "SGF", "psq": ".psq files"}
    for source in sources:
        bench.timed(bench.gomokud, "export", "--format", source, "--out", source)
    times = bench.paired({source: partial(time_import, bench, source, games) for source in sources})
    for source, title in sources.items():
        rate = games / median(times[source])
        yield Row(f"import of {games:,} games from {title}", f"{rate:,.0f} games/s",
                  "20,000 games/s", rate >= 20000)


def time_swiss(bench: Bench, players: int) -> float:
    output = bench.timed(bench.build / "bench-swiss", players)[1]
    if not (found := re.match(rf"{players} players, .* at ([\d.]+) s", output)):
        raise Failure(f"bench-swiss printed {output!r}")
    return float(found[1])


def swiss_round(bench: Bench) -> Iterator[Row]:
    players = bench.scaled(500, least=8)
    seconds = bench.median(partial(time_swiss, bench, players))
    yield Row(f"the slowest round of a Swiss of {players} players", f"{seconds:.2f} s", "under 2 s",
              seconds < 2)


def write_results(bench: Bench, games: int, players: int, events: int) -> None:
    """Names are three syllables and no number, so that many are nearly alike."""
    lot = random.Random(1)
    syllables = [start + end for start in "bdghklmnstv" for end in ("an", "inh", "ong", "ai", "u")]
    names = [" ".join(name).title()
             for name in lot.sample(list(product(syllables, repeat=3)), players)]
    rows = ["event,date,round,black,white,result\n"]
    for event in range(events):
        field, day = lot.sample(names, 20), date(1996, 1, 1) + timedelta(event * 3)
        for game in range(games * (event + 1) // events - games * event // events):
            black, white = lot.sample(field, 2)
            rows.append(f"Open {event},{day},{game // 10 + 1},{black},{white},1-0\n")
    (bench.folder / "results.csv").write_text("".join(rows))


def time_results(bench: Bench, games: int, events: int) -> float:
    bench.wipe()
    seconds = bench.timed(bench.gomokud, "import", "--set", "season=all", "results.csv")[0]
    expect("games and tournaments",
           bench.sql("SELECT count(*), count(DISTINCT tournament_id) FROM game"), [(games, events)])
    return seconds


def results_import(bench: Bench) -> Iterator[Row]:
    games, players = bench.scaled(200_000, least=100), bench.scaled(10_000, least=20)
    events = bench.scaled(3000, least=2)
    write_results(bench, games, players, events)
    seconds = bench.median(partial(time_results, bench, games, events))
    yield Row(f"import of a CSV of {games:,} games, {players:,} players and {events:,} events",
              f"{seconds:.1f} s", "under 30 s", seconds < 30)
    seconds = bench.median(lambda: bench.timed(bench.gomokud, "report", "--season", "all")[0])
    yield Row("all of them as one season", f"{seconds:.1f} s", "under 10 s", seconds < 10)
