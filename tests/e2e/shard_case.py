"""Compares databases that were played in shards with one that was played in one run."""
import harness
from disk_case import comparable
from engine_case import EngineCase, sparring

SUBMIT = harness.ROOT / "contrib" / "slurm" / "submit"
JOB = SUBMIT.with_name("job")


class ShardCase(EngineCase):
    def games(self, db):
        games = comparable(self.export("--db", db))
        for game in games:
            for decision in game.get("decisions", []):
                del decision["time_ms"]
        return games

    def state(self, db):
        return self.query("SELECT state FROM tournament", db=db)[0][0]

    def count(self, db, table="game"):
        return self.query(f"SELECT count(*) FROM {table}", db=db)[0][0]

    def write_test(self, **settings):
        """An SPRT between deterministic engines, which a few dozen games decide."""
        self.write("book.txt", "".join(f"h8 {column}{row}\n" for column in "efgijk"
                                       for row in range(5, 12)))
        self.tournament(sparring(2), sparring(1), **{
            "sprt": "0, 100", "games": None, "opening": None, "book": "book.txt",
            "book_order": "random", "move_limit": 60, **settings})

    def assert_like_one_test(self, db):
        self.assert_like_one_run(db)
        merged, alone = self.report("--db", db), self.report("--db", "one.db")
        self.assertEqual((merged["sprt"], merged["duel"]), (alone["sprt"], alone["duel"]))

    def assert_like_one_run(self, db):
        if not (self.folder / "one.db").exists():
            self.gomokud("run", "cup.ini", "--db", "one.db")
        self.assertEqual(self.state(db), "finished")
        self.assertEqual(self.games(db), self.games("one.db"))
        self.assertEqual(self.report("--db", db)["standings"],
                         self.report("--db", "one.db")["standings"])
        self.assertEqual(self.query("PRAGMA foreign_key_check", db=db), [])
        self.assertEqual(self.query("SELECT * FROM tally", db=db),
                         self.query("SELECT * FROM recounts", db=db))
