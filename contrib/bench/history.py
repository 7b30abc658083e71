"""An invented history of people's events, written straight into a database."""
import json
import random
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from functools import cache
from typing import Any

from harness import Bench

GAMES, PLAYERS, EVENTS = 200_000, 10_000, 3_000
FIRST_DAY, DAYS = date(1996, 1, 1), 30 * 365
ROUNDS = 7
REGIONS = 40
SURNAMES = "Nguyễn Trần Lê Phạm Hoàng Vũ Đặng Bùi Đỗ Hồ".split()
GIVEN_NAMES = "An Bình Chi Dũng Giang Hà Khoa Lan Minh Nam Oanh Phúc Quân Sơn Thảo Việt".split()
SEED_GAME = {"black": "a", "white": "b", "rule": "renju", "size": 15, "result": "1-0"}


@cache
def name_of(player: int) -> str:
    lot = random.Random(player)
    return f"{lot.choice(SURNAMES)} {lot.choice(GIVEN_NAMES)} {player}"


def choose_field(lot: random.Random, players: int, size: int, progress: float) -> list[int]:
    """Players come and go in the order of their numbers, and mostly stay in their own region, so
    that few games tie one decade or region to the next."""
    region, field = lot.randrange(REGIONS), set[int]()
    while len(field) < size:
        player = round(lot.gauss(progress * players, max(size, players / 8)))
        if lot.random() < 0.9:
            player += region - player % REGIONS
        if 1 <= player <= players:
            field.add(player)
    return sorted(field)


def play(lot: random.Random, lead: float) -> tuple[int, int, int]:
    """The first player's wins, his losses and the draws, of one game."""
    if lot.random() < 0.08:
        return 0, 0, 1
    return (1, 0, 0) if lot.random() < 1 / (1 + 10 ** (-lead / 400)) else (0, 1, 0)


class Inventor:
    def __init__(self, database: sqlite3.Connection, players: int, seed: int) -> None:
        self.database, self.players, self.lot = database, players, random.Random(seed)
        self.strengths = [self.lot.gauss(1600, 250) for _ in range(players + 1)]

    def insert(self, into: str, rows: list[Any]) -> None:
        self.database.executemany(f"INSERT INTO {into} VALUES ({', '.join('?' * len(rows[0]))})",
                                  rows)

    def add_event(self, number: int, progress: float, games: int) -> None:
        size = min(self.players // 2, -(-games // ROUNDS)) * 2
        field = choose_field(self.lot, self.players, size, progress)
        day = FIRST_DAY + timedelta(round(progress * DAYS))
        self.database.execute(
            "INSERT INTO tournament (id, name, state, seed, format, imported, best_of, games,"
            " draw_policy, stake, rule, size, opening) VALUES (?, ?, 'finished', '1', 'imported',"
            " 1, 1, 1, 'half', 0, 'renju', 15, 'standard')", (number, f"Open {number}"))
        self.insert("setting (tournament_id, player, key, value)",
                    [(number, "", "date", str(day)), (number, "", "rank_by", "points")])
        self.insert("entry (tournament_id, position, name, kind, player_id)",
                    [(number, place + 1, name_of(player), "human", player)
                     for place, player in enumerate(field)])
        self.add_games(number, field, games)

    def add_games(self, number: int, field: list[int], games: int) -> None:
        for player in field:
            self.strengths[player] += self.lot.gauss(0, 30)
        places, boards = list(range(len(field))), len(field) // 2
        pairings, scores = [], []
        for match in range(games):
            round_, board = divmod(match, boards)
            if board == 0:
                self.lot.shuffle(places)
            first, second = places[2 * board:2 * board + 2]
            lead = self.strengths[field[first]] - self.strengths[field[second]]
            pairings.append((number, match + 1, round_ + 1, first + 1, second + 1, 1, 1, "half",
                             "closed", "closed"))
            scores.append((number, match + 1, *play(self.lot, lead)))
        self.insert("pairing (tournament_id, match, round, first, second, best_of, games,"
                    " draw_policy, ending, ruling)", pairings)
        self.insert("entered_score (tournament_id, match, first_wins, second_wins, draws)", scores)


def invent(bench: Bench, games: int = GAMES, players: int = PLAYERS, events: int = EVENTS) -> None:
    """Makes gomokud.db anew. An import gives it its tables, and SQL the rest."""
    bench.wipe()
    (bench.folder / "seed.jsonl").write_text(json.dumps(SEED_GAME) + "\n")
    bench.timed(bench.gomokud, "import", "--name", "seed", "seed.jsonl")
    bench.sql("DELETE FROM pairing")
    bench.sql("DELETE FROM tournament")
    with closing(sqlite3.connect(bench.folder / "gomokud.db")) as database, database:
        database.execute("PRAGMA cache_size = -500000")
        inventor = Inventor(database, players, seed=1)
        inventor.insert("player (id, kind, name, club)",
                        [(player, "human", name_of(player), f"Club {player % REGIONS + 1}")
                         for player in range(1, players + 1)])
        for event in range(events):
            inventor.add_event(event + 1, event / events,
                               games * (event + 1) // events - games * event // events)
        database.execute("DELETE FROM player WHERE id NOT IN (SELECT player_id FROM entry)")


def add_event(bench: Bench, games: int = GAMES // EVENTS) -> None:
    """One more, after all the others."""
    with closing(sqlite3.connect(bench.folder / "gomokud.db")) as database, database:
        (number, players), = database.execute("SELECT (SELECT max(id) + 1 FROM tournament),"
                                              " (SELECT max(id) FROM player)")
        database.executemany("INSERT OR IGNORE INTO player (id, kind, name) VALUES (?, 'human', ?)",
                             [(player, name_of(player)) for player in range(1, players + 1)])
        Inventor(database, players, seed=number).add_event(number, 1, games)
        database.execute("DELETE FROM player WHERE id NOT IN (SELECT player_id FROM entry)")
