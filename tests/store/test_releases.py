"""A database of each released format version opens whole: it reads as it did, and play goes on."""
import json
import shutil
from pathlib import Path

import harness
from daemon_case import DaemonCase

FIXTURES = sorted(Path(__file__).with_name("releases").glob("format-*.db"))
SCHEMA = "SELECT type, name, sql FROM sqlite_master ORDER BY type, name"


def as_far_as_known(found, known):
    """Leaves out the fields that later releases have added."""
    if isinstance(known, dict) and isinstance(found, dict):
        return {key: as_far_as_known(found[key], known[key]) for key in known if key in found}
    if isinstance(known, list) and isinstance(found, list) and len(found) == len(known):
        return [as_far_as_known(*pair) for pair in zip(found, known)]
    return found


class Releases(DaemonCase):
    def each_release(self):
        self.assertTrue(FIXTURES)
        for fixture in FIXTURES:
            for path in self.folder.glob("gomokud.db*"):
                path.unlink()
            shutil.copy(fixture, self.folder / "gomokud.db")
            yield json.loads(fixture.with_suffix(".json").read_text("utf-8"))

    def assert_reads_as(self, known):
        found = {"reports": {name: self.report(name) for name in known["reports"]},
                 "records": {name: self.export(name) for name in known["records"]},
                 "views": {view: self.rows(f"SELECT * FROM {view}") for view in known["views"]}}
        self.assertEqual(as_far_as_known(found, known), known)
        self.assertIn("giving up", self.gomokud("evidence", "league").stdout)

    def test_it_reads_the_same_before_and_after_a_writer_has_had_it(self):
        for known in self.each_release():
            self.assert_reads_as(known)
            self.serve().stop()
            self.assert_reads_as(known)
            self.assertEqual(self.query("PRAGMA integrity_check"), [("ok",)])

    def test_an_unfinished_game_goes_on(self):
        for _ in self.each_release():
            daemon = self.serve()
            an, binh = daemon.players("phones").values()
            an.act("ready")
            binh.act("ready")
            game = an.place("a1")["game"]
            self.assertEqual((game["black"], game["moves"]), ("Bình", ["j10", "k11", "h9", "a1"]))
            daemon.stop()

    def test_it_ends_with_the_schema_of_a_new_one_so_no_released_migration_was_edited(self):
        self.serve("--db", "new.db").stop()
        for _ in self.each_release():
            self.serve().stop()
            self.assertEqual(self.query(SCHEMA), self.query(SCHEMA, db="new.db"))


if __name__ == "__main__":
    harness.main()
