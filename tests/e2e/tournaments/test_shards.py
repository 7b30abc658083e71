"""`run --shard` and `merge`: shards that are joined give what one run gives."""
import os
import random
import shutil
import sqlite3
import subprocess
from contextlib import closing

import harness
from engine_case import on, scripted, sparring
from harness import wait_for
from shard_case import JOB, ShardCase

BOOK = "h8 i9 j10\nh8 h9 g7\ng7 h8 j8\nh8 j9 f6\ne5 h8 i7\n"
FIELD = {name: sparring(1, seed) for seed, name in enumerate("abcde", 1)}
# The fourth game waits until a file appears.
GATED = on("move1", """
    if not any(once(f"game{n}") for n in range(3)):
        open("waiting", "w").close()
        while not os.path.exists("go"):
            time.sleep(0.01)
    """)


class Shards(ShardCase):
    def duel(self, **settings):
        self.tournament(sparring(1, 1), sparring(1, 2), **{"games": 8, **settings})

    def shard(self, number, count, *words, db=None):
        db = db or f"{number} of {count}.db"
        self.gomokud("run", "cup.ini", "--db", db, "--shard", f"{number}/{count}", *words)
        return db

    def merge(self, *sources, db="all.db", status=0):
        return self.gomokud("merge", "--db", db, *sources, status=status).stderr

    def alter(self, db, script):
        with closing(sqlite3.connect(self.folder / db)) as connection:
            connection.executescript("PRAGMA foreign_keys = ON;" + script)

    def assert_run_refused(self, cause, *words):
        self.assertIn(cause, self.gomokud("run", "cup.ini", *words, status=2).stderr)

    def assert_merge_refused(self, cause, *sources):
        before = (self.folder / "all.db").read_bytes()
        self.assertIn(cause, self.merge(*sources, status=2))
        self.assertEqual((self.folder / "all.db").read_bytes(), before)


class LikeOneRun(Shards):
    def tournament(self, *players, **settings):
        """Games are played to their end, which comes sooner on a small board."""
        super().tournament(*players, **{**settings, "move_limit": None, "size": 10})

    def check_splits(self, unit, size_of, spread):
        """`unit` names what must stay together; the shares' sizes differ by at most `spread`."""
        for count in 1, 2, 3, 7:
            with self.subTest(count=count):
                shards = [self.shard(number, count) for number in range(1, count + 1)]
                shares = [self.games(db) for db in shards]
                units = [each for share in shares for each in set(map(unit, share))]
                self.assertEqual(len(units), len(set(units)))
                sizes = list(map(size_of, shares))
                self.assertLessEqual(max(sizes) - min(sizes), spread, sizes)
                self.assertEqual(set(map(self.state, shards)), {"finished"})
                random.Random(count).shuffle(shards)
                self.assertIn("is finished", self.merge(*shards, db=f"all {count}.db"))
                self.assert_like_one_run(f"all {count}.db")

    @staticmethod
    def pair(game):
        return game["match"], (game["game"] + 1) // 2

    def test_match_of_fixed_length(self):
        self.duel(games=9, opening="swap2", concurrency=2)
        self.check_splits(self.pair, len, 2)

    def test_best_of_round_robin(self):
        self.tournament(engines=FIELD, format="round-robin", best_of=3)
        self.check_splits(lambda game: game["match"],
                          lambda share: len({game["match"] for game in share}), 1)
        lengths = self.query("SELECT DISTINCT games FROM matches WHERE games", db="one.db")
        self.assertCountEqual(lengths, [(2,), (3,)])

    def test_gauntlet_with_a_random_book(self):
        self.write("book.txt", BOOK)
        self.tournament(engines=FIELD, format="gauntlet", games=3, book="book.txt",
                        opening="book", book_order="random")
        self.check_splits(self.pair, len, 1)


class Running(Shards):
    def test_what_cannot_be_split_is_refused_with_its_cause(self):
        for cause, settings in [("needs a `seed`", {"seed": None}),
                                ("a swiss pairs", {"format": "swiss", "engines": FIELD}),
                                ("a knockout pairs", {"format": "knockout", "engines": FIELD}),
                                ("in waves", {"sprt": "0 5", "games": None})]:
            self.tournament(**settings)
            self.assert_run_refused(cause, "--shard", "1/2")
            checked = self.gomokud("check", "cup.ini", "--shard", "1/2", status=2)
            self.assertIn(cause, checked.stderr)
        self.write("cup.ini", "[tournament]\nseed = 1\n[human An]\n[human Chi]\n")
        self.assert_run_refused("engines only", "--shard", "1/2")
        self.duel()
        for text in "0/2", "3/2", "1", "1/", "/2", "1/2x", "-1/2", "1/0":
            self.assert_run_refused("is not I/N", f"--shard={text}")
        self.assert_run_refused("limit of 100000", "--shard", "1/99999999999999999999")
        self.assert_run_refused("cannot go with --listen", "--shard=1/2", "--listen=127.0.0.1:0")
        self.assertFalse((self.folder / "gomokud.db").exists())

    def test_a_shard_excludes_no_engine(self):
        self.tournament(engines={**FIELD, "dead": scripted(*on("launch", "sys.exit(1)"))},
                        format="round-robin", broken="exclude")
        self.assert_run_refused("A shard excludes none", "--shard", "1/2")

    def test_a_database_keeps_to_its_shard(self):
        self.duel()
        self.shard(1, 2, db="gomokud.db")
        self.assertIn('Shard 1/2 of "cup" is finished',
                      self.gomokud("run", "cup.ini", "--shard", "1/2").stderr)
        for words in ["--shard", "2/2"], ["--shard", "1/3"], []:
            self.assert_run_refused("holds shard 1/2", *words)
        self.assert_run_refused("games cannot change", "--shard", "1/2", "--set", "games=20")
        self.assertEqual(self.count("gomokud.db"), 4)
        self.merge("gomokud.db")
        self.assert_run_refused("as a whole", "--db", "all.db", "--shard", "2/2")

    def test_the_bar_counts_the_share(self):
        self.duel(games=10)
        terminal, line = os.openpty()
        self.addCleanup(os.close, terminal)
        self.addCleanup(os.close, line)
        subprocess.run([harness.GOMOKUD, "run", "cup.ini", "--shard", "2/2", "--json"], check=True,
                       cwd=self.folder, stdout=subprocess.DEVNULL, stderr=line)
        self.assertIn(b"] 0/4 ", os.read(terminal, 4096))

    def test_a_game_lost_to_the_signal_that_stops_a_task_is_taken_back(self):
        task = self.start_task()
        self.alter(self.live, "UPDATE game SET reason = 'crash', finished_at = finished_at + 600000"
                              " WHERE number = 2")
        task.terminate()
        task.wait(harness.PATIENCE)
        self.assertEqual(self.query("SELECT number FROM game", db="shard-1-of-1.db"), [(1,)])

    def start_task(self):
        """Plays shard 1/1 as Slurm would, until its fourth game waits."""
        self.tournament(scripted(*GATED), games=6)
        self.task = [JOB, harness.GOMOKUD, self.folder, self.folder, "play", "1", "600",
                     self.folder, "cup.ini"]
        self.env = {**os.environ, "SLURM_ARRAY_TASK_ID": "1", "SLURM_CPUS_PER_TASK": "1"}
        task = subprocess.Popen(self.task, env=self.env)
        self.addCleanup(task.wait)
        self.addCleanup(task.terminate)
        wait_for((self.engine_folder / "waiting").exists)
        self.live, = self.folder.glob("gomokud.*/gomokud.db")
        wait_for(lambda: self.count(self.live) == 3)
        return task

    def test_a_stopped_task_is_not_complete_and_goes_on_from_its_copy(self):
        task, copy = self.start_task(), "shard-1-of-1.db"
        task.terminate()
        self.assertEqual(task.wait(harness.PATIENCE), 1)
        self.assertEqual((self.state(copy), self.count(copy)), ("paused", 3))
        self.assertIn("shard 1/1 lacks 3 games", self.merge(copy))
        (self.engine_folder / "go").touch()
        subprocess.run(self.task, env=self.env, check=True, timeout=harness.PATIENCE)
        self.assertIn("3 new games, 3 known", self.merge(copy))
        self.assert_like_one_run("all.db")
        self.assertEqual(list(self.folder.glob("gomokud.*")), [])


class Waves(Shards):
    def wave(self, games, numbers=(1, 2)):
        return [self.shard(number, f"2:{games}") for number in numbers]

    def test_a_test_stops_where_one_run_does(self):
        self.write_test()
        first = self.wave("1-8")
        self.assertEqual([game["game"] for game in self.games(first[1])], [3, 4, 7, 8])
        self.assertNotIn("sprt", self.report("--db", first[0]))
        self.assertIn("start the next wave at game 9", self.merge(*first))
        late = self.wave("9-40", [2])
        self.assertIn("shard 1/2 lacks 16 games", self.merge(*late))
        self.assertEqual(self.state("all.db"), "paused")
        self.assertIn("H1 is accepted", self.merge(*self.wave("9-40", [1])))
        self.assert_like_one_test("all.db")
        self.assertEqual(self.count("all.db"), 40)
        self.assertLess(len(self.games("all.db")), 40)
        self.assertIn("0 new games", self.merge(*late))
        self.merge(*late, "all.db", *first, db="again.db")
        for db in "all.db", "again.db":
            self.gomokud("run", "cup.ini", "--db", db, "--expect", "H1")
            self.assert_like_one_test(db)

    def test_a_test_of_single_games_stops_within_a_pair(self):
        self.write_test(sprt_model="single-games")
        self.assertIn("start the next wave at game 9", self.merge(*self.wave("1-8")))
        self.assertIn("H1 is accepted after 13 games", self.merge(*self.wave("9-16")))
        self.assert_like_one_test("all.db")
        self.assertEqual((len(self.games("all.db")), self.count("all.db")), (13, 16))

    def test_a_cap_ends_a_test_without_a_verdict(self):
        self.write_test(games=7)
        self.merge(*self.wave("1-20"))
        self.assert_like_one_test("all.db")
        self.merge(self.shard(1, 1), db="whole.db")
        self.assert_like_one_test("whole.db")

    def test_a_plain_run_goes_on_from_a_merged_wave(self):
        self.write_test()
        self.merge(*self.wave("1-8", [2]))
        self.gomokud("run", "cup.ini", "--db", "all.db")
        self.assert_like_one_test("all.db")

    def test_slips_are_refused(self):
        self.write_test()
        for games in "2-8", "1-7", "9-8", "1", "", "1-8x", "1-99999999998":
            self.assert_run_refused("is not FIRST-LAST", "--shard", f"1/2:{games}")
        self.assert_run_refused("no verdict", "--shard", "1/2:1-2", "--expect", "H1")
        self.assert_run_refused("--shard 1/2:1-2,", "--db", *self.wave("1-2", [1]),
                                "--shard", "1/2:3-4")
        self.duel()
        self.assert_run_refused("only a test", "--shard", "1/2:1-8")


class Merging(Shards):
    def test_what_is_missing_is_named_and_a_plain_run_plays_it(self):
        self.duel(games=11)
        told = self.merge(self.shard(3, 4))
        self.assertIn("Missing: 9 games, from shards 1-2,4 of 4", told)
        self.assertIn("shard 2/4 lacks 3 games", told)
        self.assertEqual(self.state("all.db"), "paused")
        played = self.gomokud("run", "cup.ini", "--db", "all.db", "--json").stdout
        self.assertEqual(len(harness.records(played)), 9)
        self.assert_like_one_run("all.db")

    def test_finals_that_are_merged_alone_name_no_qualifier(self):
        self.duel(games=2)
        self.gomokud("run", "cup.ini")
        self.write("finals.ini", "[tournament]\ngames = 2\nentries_from = cup\nqualifiers = 2\n")
        self.gomokud("run", "finals.ini")
        self.merge("--name", "finals", "gomokud.db")
        self.assertEqual(self.query("SELECT name, qualifier_id FROM tournament", db="all.db"),
                         [("finals", None)])

    def test_repeats_merged_sources_and_other_splits(self):
        self.duel()
        first = self.shard(1, 2)
        self.merge(first, first, self.shard(1, 4), db="part.db")
        self.assertIn("from shards 4 of 4", self.merge("part.db", self.shard(2, 4)))
        self.merge(self.shard(2, 2), "part.db", first)
        self.assert_like_one_run("all.db")

    def test_all_that_belongs_to_a_game_comes_along_once(self):
        self.tournament(sparring(2, log="yes", messages="yes"),
                        scripted(*on("move3", "die()")), games=4)
        shards = [self.shard(2, 2), self.shard(1, 2)]
        self.merge(*shards, *shards)
        for table in "evidence", "protocol_log", "remark", "game":
            rows = ("SELECT * FROM game" if table == "game" else
                    f"SELECT x.*, number FROM {table} x JOIN game ON id = game_id")
            expected = [row[1:] for db in shards for row in self.query(rows, db=db)]
            self.assertTrue(expected, table)
            self.assertCountEqual([row[1:] for row in self.query(rows, db="all.db")], expected)

    def test_strangers_are_refused(self):
        self.write("book.txt", BOOK)
        self.tournament(games=4, opening="book", book="book.txt")
        self.merge(self.shard(1, 2))
        good = self.shard(2, 2, "--set", "concurrency=2")
        for setting, cause in [("name=other", 'is "other" here'), ("seed=2", "seed is 2 here"),
                               ("size=19", "size is 19 here"), ("games=6", "games is 6 here")]:
            stranger = self.shard(2, 2, "--set", setting, db=f"{setting}.db")
            self.assert_merge_refused(cause, stranger)
            self.assert_merge_refused(cause, good, stranger)
        self.write("book.txt", BOOK + "a1 b2 c3\n")
        self.assert_merge_refused("the book's hash", self.shard(2, 2, db="book.db"))
        self.write("book.txt", BOOK)
        with open(self.engine_folder / "scripted.py", "a") as engine:
            engine.write("# rebuilt\n")
        self.assert_merge_refused("a: the engine's build", self.shard(2, 2, db="build.db"))
        os.link(self.folder / "all.db", self.folder / "link.db")
        self.assert_merge_refused("both the target and a source", good, "link.db")
        self.assert_merge_refused("not a gomokud database", good, "cup.ini")
        self.assert_merge_refused("no such database", good, "absent.db")
        self.assertIn("is finished", self.merge(good))

    def test_two_games_of_one_identity_are_refused(self):
        self.duel()
        first, second = self.shard(1, 2), self.shard(2, 2)
        self.merge(first)
        for change in "result = '0-0'", "actions = json_set(actions, '$[1][2]', 'a1')":
            shutil.copy(self.folder / first, self.folder / "other.db")
            self.alter("other.db", f"UPDATE game SET {change} WHERE number = 5")
            self.assert_merge_refused("match 1, game 5 (a - b)", second, "other.db")
        self.merge(first, "other.db", db="new.db", status=2)
        self.assertEqual(list(self.folder.glob("new.db*")), [])

    def test_a_best_of_match_from_two_runs_may_not_overshoot(self):
        self.tournament(scripted("--wins"), best_of=3)
        self.merge(self.shard(1, 1))
        other = self.shard(1, 2)
        self.alter(other, "DELETE FROM game WHERE number = 2; UPDATE game SET number = 3")
        self.assert_merge_refused("match 1 would have a game 3", other)

    def test_replayed_games_stay_void_in_either_order(self):
        self.duel(games=2)
        db = self.shard(1, 1)
        shutil.copy(self.folder / db, self.folder / "old.db")
        self.shard(1, 1, "--replay", "a")
        for target, sources in ("x.db", ["old.db", db, db]), ("y.db", [db, "old.db"]):
            self.merge(*sources, db=target)
            self.assertEqual((self.count(target), self.count(target, "correction")), (4, 1))
            self.assert_like_one_run(target)


if __name__ == "__main__":
    harness.main()
