"""Work that grows with the size of an event: standings, resuming, import and Swiss pairing."""
import json
import random
import re
import signal
import subprocess
from functools import partial
from statistics import median
from typing import Any, Iterator

from rig import Failure, Rig, expect
from table import Row

GAMES_A_MATCH = 51  # which takes 200 players just past a million
SHORT_GAME = 10
IMPORTED_MOVES = 61
# Every free place of the schedule gets the first game's moves. Earlier entries win more often.
FILL_SCHEDULE = """
    WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?1)
    INSERT OR IGNORE INTO game (tournament_id, match, number, opener_side, black_side, result,
                                reason, rule, size, opening, actions)
    SELECT p.tournament_id, p.match, n, 1 - n % 2, 1 - n % 2,
           CASE WHEN (p.match + n) % 10 = 0 THEN '1/2-1/2'
                WHEN ((p.match * 7919 + n * 104729) % (4 * ?2) < 2 * ?2 + second - first) = n % 2
                THEN '1-0' ELSE '0-1' END,
           'organiser', g.rule, g.size, g.opening, g.actions
    FROM (SELECT * FROM game LIMIT 1) g CROSS JOIN pairing p CROSS JOIN numbers
    WHERE second IS NOT NULL"""


def build_round_robin(rig: Rig, players: int) -> None:
    """A real run makes the schedule and the first games, and SQL the rest."""
    words = rig.prepare_engines({"format": "round-robin", "games": GAMES_A_MATCH, "concurrency": 2,
                                 "move_limit": SHORT_GAME}, players=players)
    with rig.started([*words, "--json"], stdout=subprocess.PIPE) as daemon:
        if not (daemon.stdout and daemon.stdout.readline()):
            raise Failure(f"no game was played\n{rig.log()}")
        daemon.send_signal(signal.SIGTERM)
        daemon.communicate()
    rig.sql(FILL_SCHEDULE, GAMES_A_MATCH, players)


def time_standings(rig: Rig, players: int, games: int) -> float:
    seconds, output = rig.timed(rig.gomokud, "report", "--format", "json")
    report = json.loads(output)
    expect("games", report["games"], games)
    expect("ratings", sum(row["elo"] is not None for row in report["standings"]), players)
    return seconds


def time_resuming(rig: Rig, games: int) -> float:
    rig.sql("DELETE FROM game WHERE id = (SELECT max(id) FROM game)")
    rig.sql("UPDATE tournament SET state = 'paused'")
    seconds, output = rig.timed(rig.gomokud, "run", "bench.ini", "--json")
    expect("moves of the games played",
           [len(json.loads(line)["moves"]) for line in output.splitlines()], [SHORT_GAME])
    expect("state and games",
           rig.sql("SELECT state, sum(first_wins + second_wins + draws) FROM tournament, tally"),
           [("finished", games)])
    return seconds


def million(rig: Rig) -> Iterator[Row]:
    players = rig.scaled(200, least=4)
    games = players * (players - 1) // 2 * GAMES_A_MATCH
    build_round_robin(rig, players)
    times = rig.paired({"standings with Elo": partial(time_standings, rig, players, games),
                        "resuming and playing the last game": partial(time_resuming, rig, games)})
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


def time_import(rig: Rig, source: str, games: int) -> float:
    rig.wipe()
    seconds = rig.timed(rig.gomokud, "import", "--name", "bench", source)[0]
    expect("endings, games and moves",
           rig.sql("SELECT reason, count(*), sum(json_array_length(actions)) FROM game GROUP BY 1"),
           [("five", games, games * IMPORTED_MOVES)])
    return seconds


def import_rate(rig: Rig) -> Iterator[Row]:
    games, lot = rig.scaled(10000), random.Random(1)
    with (rig.folder / "invented").open("w") as file:
        file.writelines(json.dumps(invent_game(lot)) + "\n" for _ in range(games))
    time_import(rig, "invented", games)
    sources = {"jsonl": "jsonl", "sgf": "SGF", "psq": ".psq files"}
    for source in sources:
        rig.timed(rig.gomokud, "export", "--format", source, "--out", source)
    times = rig.paired({source: partial(time_import, rig, source, games) for source in sources})
    for source, title in sources.items():
        rate = games / median(times[source])
        yield Row(f"import of {games:,} games from {title}", f"{rate:,.0f} games/s",
                  "20,000 games/s", rate >= 20000)


def time_swiss(rig: Rig, players: int) -> float:
    output = rig.timed(rig.build / "bench-swiss", players)[1]
    if not (found := re.match(rf"{players} players, .* at ([\d.]+) s", output)):
        raise Failure(f"bench-swiss printed {output!r}")
    return float(found[1])


def swiss_round(rig: Rig) -> Iterator[Row]:
    players = rig.scaled(500, least=8)
    seconds = rig.median(partial(time_swiss, rig, players))
    yield Row(f"the slowest round of a Swiss of {players} players", f"{seconds:.2f} s", "under 2 s",
              seconds < 2)
