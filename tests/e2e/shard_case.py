"""Compares databases that were played in shards with one that was played in one run."""
import harness
from disk_case import comparable
from engine_case import EngineCase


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


SUBMIT = harness.ROOT / "contrib" / "slurm" / "submit"
JOB = SUBMIT.with_name("job")
