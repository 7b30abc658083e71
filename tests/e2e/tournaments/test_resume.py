"""What a resumed run makes of a changed file, book or engine."""
import hashlib
import shutil

import harness
from engine_case import EngineCase, scripted, winner


class Resumed(EngineCase):
    def run_again(self, *words, status=0):
        return self.gomokud("run", "cup.ini", "--json", *words, status=status)

    def refusal(self, *words):
        before = self.dump()
        errors = self.run_again(*words, status=2).stderr
        self.assertEqual(self.dump(), before)
        self.assertIn("--set name=NEW", errors)
        return errors

    def assert_impossible(self, *phrases):
        errors = self.refusal("--accept-changes")
        self.assertNotIn("--accept-changes", errors)
        for phrase in phrases:
            self.assertIn(phrase, errors)

    def corrections(self):
        return self.query("SELECT entry, field, old_value, new_value FROM correction ORDER BY id")

    def rebuild(self):
        with open(self.engine_folder / "scripted.py", "a") as source:
            source.write("# another build\n")


class Settings(Resumed):
    def test_every_change_is_listed_and_recorded_once_accepted(self):
        self.play(scripted(**{"env.OLD": "1"}))
        self.tournament(scripted(), scripted(tolerance="1s"), games=2, size=17, stake=5, seed=8,
                        move_time="30s")
        errors = self.refusal()
        for line in ("size was 15, and is now 17", "stake was 1, and is now 5", "--accept-changes",
                     "seed was 1, and is now 8", "b: tolerance was 100ms, and is now 1s",
                     "a: env.OLD was 1, and is now not set", "move_time was 40s, and is now 30s"):
            self.assertIn(line, errors)
        game, = harness.records(self.run_again("--accept-changes").stdout)
        self.assertEqual((game["game"], game["size"]), (2, 17))
        self.assertCountEqual(self.corrections(), [
            (None, "seed", "1", "8"), (None, "size", "15", "17"), (None, "stake", "1", "5"),
            (None, "move_time", "40s", "30s"), (2, "tolerance", "100ms", "1s"),
            (1, "env.OLD", "1", None)])
        self.assertEqual(self.query("SELECT size, stake, seed, move_time_ms FROM tournament"),
                         [(17, 5, "8", 30000)])
        self.assertIn("is finished", self.run_again().stderr)

    def test_a_long_list_is_not_cut_short(self):
        self.play()
        self.tournament(scripted(**{f"info.key{n}": "x" * 60 for n in range(60)}))
        self.assertEqual(self.refusal().count("was not set"), 60)

    def test_harmless_changes_are_taken_and_more_games_reopen(self):
        first, = self.play()
        chatty = scripted(log="yes", output="2MiB", messages="yes", start_time="20s")
        rest = self.play(chatty, games=3, concurrency=2, pin="yes", broken="exclude")
        self.assertEqual(self.export(), [first, *rest])
        self.assertEqual(self.query("SELECT games, finished FROM matches"), [(3, 1)])
        self.assertEqual(self.query("SELECT value FROM setting WHERE key = 'concurrency'"),
                         [("2",)])
        self.assertEqual(self.corrections(), [])

    def test_writing_down_the_drawn_seed_or_removing_it_is_no_change(self):
        self.play(seed=None)
        (seed,), = self.query("SELECT seed FROM tournament")
        self.assertEqual(len(self.play(seed=seed, games=2)), 1)
        self.assertEqual(len(self.play(seed=None, games=3)), 1)
        self.assertEqual(self.query("SELECT seed FROM tournament"), [(seed,)])

    def test_a_longer_best_of_once_accepted_plays_on(self):
        self.play(scripted("--wins"), best_of=3)
        self.tournament(scripted("--wins"), best_of=7)
        self.assertIn("best_of was 3, and is now 7", self.refusal())
        self.run_again("--accept-changes")
        self.assertEqual(self.report()["matches"][0]["score"], [4, 0])
        self.assertEqual(self.query("SELECT best_of FROM pairing"), [(7,)])

    def test_stored_games_may_not_overshoot_the_match(self):
        self.play(scripted("--wins"), games=3)
        self.tournament(scripted("--wins"), games=2)
        self.assert_impossible("game 3, which overshoots games = 2")
        self.tournament(scripted("--wins"), best_of=3)
        self.assert_impossible("game 3, which overshoots best_of = 3")
        self.tournament(scripted("--wins"), best_of=5)
        self.assertIn("is finished", self.run_again("--accept-changes").stderr)

    def test_more_games_leave_the_decided_rounds_of_a_knockout_alone(self):
        field = {name: scripted() for name in "abcd"}
        self.play(engines=field, format="knockout", extra_games=0)
        self.play(engines=field, format="knockout", extra_games=0, games=2)
        self.assertEqual(self.report()["games"], 4)
        self.assertEqual(self.query("SELECT round, games FROM pairing"), [(1, 1), (1, 1), (2, 2)])

    def test_a_round_robin_finds_its_players_by_name(self):
        field = {"a": scripted("--wins"), "b": scripted(), "c": scripted()}
        self.play(engines=field, format="round-robin")
        games = self.play(engines=dict(reversed(field.items())), format="round-robin", games=2)
        self.assertCountEqual(map(winner, games), ["a", "a", None])

    def test_the_players_of_a_match_are_fixed(self):
        self.play()
        self.tournament(engines={"b": scripted(), "a": scripted()})
        self.assert_impossible("reordered")
        self.tournament(engines={"a": scripted(), "c": scripted()}, size=17, games=2)
        self.assert_impossible("b was removed or renamed", "c is new", "size was 15")


class Files(Resumed):
    def test_a_book_is_its_openings(self):
        self.write("book.txt", "h8 i9\nc3 k4\n")
        self.play(opening="book", book="book.txt")
        self.write("moved.txt", b"\xef\xbb\xbfh8i9\r\n\r\nc3k4\r\n")
        self.assertEqual(len(self.play(opening="book", book="moved.txt", games=2)), 1)
        self.write("moved.txt", "h8 i9\nd5 k4\n")
        self.assertIn("the book has other openings", self.refusal("--set", "games=3"))
        game, = harness.records(self.run_again("--set", "games=3", "--accept-changes").stdout)
        self.assertEqual(game["moves"][:2], ["d5", "k4"])

    def test_a_rebuilt_engine(self):
        def hashed():
            source = (self.engine_folder / "scripted.py").read_bytes()
            return hashlib.blake2b(source, digest_size=32).hexdigest()

        self.play()
        before = hashed()
        (self.engine_folder / "scripted.py").touch()
        self.assertEqual(len(self.play(games=2)), 1)
        self.rebuild()
        self.assertEqual(self.refusal("--set", "games=3").count("rebuilt"), 2)
        self.run_again("--set", "games=3", "--accept-changes")
        self.assertEqual(self.corrections(), [(n, "file_hash", before, hashed()) for n in (1, 2)])

    def test_a_finished_tournament_needs_no_engines_and_forgets_none(self):
        self.play()
        self.rebuild()
        shutil.move(self.engine_folder, self.folder / "away")
        self.assertIn("is finished", self.run_again().stderr)
        shutil.move(self.folder / "away", self.engine_folder)
        self.assertIn("rebuilt", self.refusal("--set", "games=2"))

    def test_the_dialect_is_found_once_for_each_build(self):
        def questions_in(games, *words):
            (self.engine_folder / "log").unlink(missing_ok=True)
            game, = harness.records(self.run_again("--set", f"games={games}", *words).stdout)
            self.assertEqual(game["assisted"], [])
            return self.received("log").count("SWAP2BOARD")

        self.tournament(scripted("--dialect", "owners", "--log", "log"), opening="swap2")
        self.assertGreater(questions_in(1), 1)
        self.assertEqual(questions_in(2), 1)
        self.rebuild()
        self.assertGreater(questions_in(3, "--accept-changes"), 1)
        self.tournament(scripted("--log", "log"), opening="swap2")
        self.assertGreater(questions_in(4, "--accept-changes"), 1)
        self.assertEqual(self.query("SELECT value FROM setting WHERE key = 'swap2_found'"),
                         [("plain",), ("plain",)])


if __name__ == "__main__":
    harness.main()
