"""A daemon whose database is taken from under it acknowledges nothing more, and saves the rest."""
import os
import shutil

import harness
from daemon_case import DaemonCase
from engine_case import EngineCase, on, scripted


class LostDatabase(DaemonCase):
    def setUp(self):
        """A backup is made before any game, and then one game is entered."""
        super().setUp()
        self.db = self.folder / "club" / "club.db"
        self.db.parent.mkdir()
        self.daemon = self.serve("--db", self.db, self.cup(on_paper="yes", best_of=9),
                                 env={**os.environ, "TMPDIR": str(self.folder)})
        self.token = self.ctl("link").strip().partition("#")[2]
        self.ctl("backup", "backup.db")
        self.assertEqual(self.enter_game().status, 200)

    def ctl(self, *words):
        return self.gomokud("ctl", "--db", self.db, *words).stdout

    def enter_game(self):
        return self.daemon.request("POST", "/api/commands", self.token,
                                   {"command": "game", "match": 1, "winner": "An"})

    def beside(self, suffix):
        return self.db.with_name(self.db.name + suffix)

    def assert_stops(self, cause):
        answer = self.enter_game()
        self.assertEqual(answer.status, 500, answer)
        self.daemon.process.communicate(timeout=harness.PATIENCE)
        self.assertEqual(self.daemon.process.returncode, 1)
        self.assertIn(cause, self.daemon.log())

    def assert_holds(self, db, games):
        self.assertEqual(self.query("PRAGMA integrity_check", db=db), [("ok",)])
        self.assertEqual(len(self.export("--db", db)), games)

    def assert_rescued(self, copy):
        self.assert_stops(f"saved in {copy}:")
        self.assert_holds(copy, 1)

    def test_deleted(self):
        self.db.unlink()
        self.assert_rescued(self.beside(".rescued"))
        self.beside(".rescued").rename(self.db)
        self.daemon = self.serve("--db", self.db)
        self.assertEqual(self.enter_game().status, 200)
        self.assert_holds(self.db, 2)

    def test_a_command_of_no_tournament_stops_it_too(self):
        self.db.unlink()
        answer = self.daemon.request("POST", "/api/commands", self.token,
                                     {"command": "season", "name": "autumn", "best": 8})
        self.assertEqual(answer.status, 500)
        self.daemon.process.communicate(timeout=harness.PATIENCE)
        self.assertEqual(self.daemon.process.returncode, 1)

    def test_deleted_with_its_log(self):
        for suffix in "", "-wal", "-shm":
            self.beside(suffix).unlink()
        self.assert_rescued(self.beside(".rescued"))

    def test_deleted_with_its_folder(self):
        shutil.rmtree(self.db.parent)
        self.assert_rescued(self.folder / "club.db.rescued")

    def test_moved_away(self):
        self.db.rename(self.folder / "moved.db")
        self.assert_rescued(self.beside(".rescued"))
        self.assert_holds("moved.db", 1)

    def test_replaced(self):
        (self.folder / "backup.db").rename(self.db)
        self.assert_rescued(self.beside(".rescued"))
        self.assert_holds(self.db, 0)

    def test_overwritten(self):
        shutil.copyfile(self.folder / "backup.db", self.db)
        self.assert_stops("was overwritten")
        self.assert_holds(self.db, 0)

    def test_its_log_deleted(self):
        self.beside("-wal").unlink()
        self.assert_stops("club.db-wal was deleted")
        self.assert_holds(self.db, 1)

    def test_deleted_after_the_last_write(self):
        self.ctl("stop", "cup")
        self.db.unlink()
        self.daemon.process.terminate()
        self.daemon.process.communicate(timeout=harness.PATIENCE)
        self.assertIn("club.db.rescued", self.daemon.log())
        self.assert_holds(self.beside(".rescued"), 1)

    def test_what_loses_nothing_stops_nothing(self):
        for sql in ("PRAGMA wal_checkpoint", "CREATE TABLE mine AS SELECT zeroblob(100000)",
                    "PRAGMA wal_checkpoint(TRUNCATE)"):
            self.query(sql, db=self.db)
            self.db.touch()
            self.db.chmod(0o600)
            self.assertEqual(self.enter_game().status, 200)
        self.assert_holds(self.db, 4)


class LostUnderEngines(EngineCase):
    def test_run_announces_only_what_the_copy_holds(self):
        self.tournament(scripted(*on("move1", """
            if not once("first game"):
                while os.path.exists("../gomokud.db"):
                    time.sleep(0.01)
            """)), games=4, move_time="10m")
        daemon = self.start()
        announced = harness.records(daemon.stdout.readline())
        (self.folder / "gomokud.db").unlink()
        rest, told = daemon.communicate(timeout=harness.PATIENCE)
        self.assertEqual((daemon.returncode, rest), (1, ""), told)
        self.assertIn("gomokud.db.rescued", told)
        self.assertEqual(self.export("--db", "gomokud.db.rescued"), announced)


if __name__ == "__main__":
    harness.main()
