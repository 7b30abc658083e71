"""A database of each released format version opens whole: it reads as it did, and play goes on."""
import json
import os
import resource
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import harness
from daemon_case import DaemonCase

FIXTURES = sorted(Path(__file__).with_name("releases").glob("format-*.db"))
SCHEMA = "SELECT type, name, sql FROM sqlite_master ORDER BY type, name"

# A tournament without a date takes the local day of its first result, and the fixtures have UTC's.
os.environ["TZ"] = "UTC"
time.tzset()


def as_far_as_known(found, known):
    """Leaves out the fields that later releases have added."""
    if isinstance(known, dict) and isinstance(found, dict):
        return {key: as_far_as_known(found[key], known[key]) for key in known if key in found}
    if isinstance(known, list) and isinstance(found, list) and len(found) == len(known):
        return [as_far_as_known(*pair) for pair in zip(found, known)]
    return found


def contents(path):
    """Each table's and view's kind, columns and rows, by its name."""
    found = {}
    with closing(sqlite3.connect(path)) as connection:
        for kind, name, _ in connection.execute(SCHEMA).fetchall():
            if kind in ("table", "view"):
                rows = connection.execute(f"SELECT * FROM {name}")
                found[name] = kind, [column[0] for column in rows.description], rows.fetchall()
    return found


class OldDatabase(DaemonCase):
    def migrate(self, status=2, **options):
        """Opens it as a writer, for an import that is then refused. Returns what was said."""
        self.write("empty.sgf", "")
        return self.gomokud("import", "--name", "league", "empty.sgf", status=status,
                            **options).stderr


class Releases(OldDatabase):
    def each_release(self):
        self.assertTrue(FIXTURES)
        for fixture in FIXTURES:
            shutil.rmtree(self.folder / "gomokud.db.backups", ignore_errors=True)
            for path in self.folder.glob("gomokud.db*"):
                path.unlink()
            shutil.copy(fixture, self.folder / "gomokud.db")
            yield json.loads(fixture.with_suffix(".json").read_text("utf-8"))

    def assert_reads_as(self, known):
        found = {"reports": {name: self.report(name) for name in known["reports"]},
                 "records": {name: self.export(name) for name in known["records"]},
                 "views": {view: self.rows(f"SELECT * FROM {view}") for view in known["views"]},
                 "seasons": {name: json.loads(self.gomokud(
                     "report", "--season", name, "--format", "json").stdout)
                     for name in known.get("seasons", ())}}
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

    def test_every_table_and_view_keeps_its_columns_and_rows(self):
        for _ in self.each_release():
            before = contents(self.folder / "gomokud.db")
            self.migrate()
            after = contents(self.folder / "gomokud.db")
            for name, (kind, columns, rows) in before.items():
                with self.subTest(name):
                    _, new_columns, new_rows = after[name]
                    kept = len(columns) if kind == "table" else None
                    self.assertEqual(new_columns[:kept], columns)
                    self.assertCountEqual([row[:kept] for row in new_rows], rows)
            self.assertEqual(self.query("PRAGMA foreign_key_check"), [])

    def test_a_reader_leaves_a_read_only_file_as_it_is(self):
        for known in self.each_release():
            path = self.folder / "gomokud.db"
            before = path.read_bytes()
            path.chmod(0o444)
            for name, report in known["reports"].items():
                self.assertEqual(as_far_as_known(self.report(name), report), report)
            self.assertEqual(path.read_bytes(), before)
            self.assertEqual(list(self.folder.glob("gomokud.db.*")), [])

    def test_it_ends_with_the_schema_of_a_new_one_so_no_released_migration_was_edited(self):
        self.serve("--db", "new.db").stop()
        for _ in self.each_release():
            self.serve().stop()
            self.assertEqual(self.query(SCHEMA), self.query(SCHEMA, db="new.db"))


class FromFormat2(OldDatabase):
    def setUp(self):
        super().setUp()
        self.fixture = Path(__file__).with_name("releases") / "format-2.db"
        shutil.copy(self.fixture, self.folder / "gomokud.db")

    def test_a_swiss_keeps_its_tiebreaks_also_through_an_export(self):
        self.assertEqual(self.report("swiss")["tiebreak_edition"], 2024)
        for format in "trf", "jsonl":
            self.write(f"swiss.{format}",
                       self.gomokud("export", "swiss", "--format", format).stdout)
            self.gomokud("import", "--name", format, f"swiss.{format}")
            self.assertEqual(self.report(format)["tiebreak_edition"], 2024)

    def test_its_games_get_the_hashes_by_which_repeats_are_found(self):
        self.migrate()
        self.assertEqual(
            self.query("SELECT count(DISTINCT moves_hash), count(moves_hash) FROM game"
                       " WHERE id IN (SELECT id FROM games)"),
            self.query("SELECT count(DISTINCT moves), count(moves) FROM games"))

    def test_it_is_backed_up_once_and_over_no_other_file(self):
        before = contents(self.folder / "gomokud.db")
        self.write("gomokud.db.format-2", "mine")
        self.assertIn(f"{self.folder}/gomokud.db.format-2.2", self.migrate())
        self.assertEqual(contents(self.folder / "gomokud.db.format-2.2"), before)
        self.assertEqual(self.query("PRAGMA user_version", db="gomokud.db.format-2.2"), [(2,)])
        self.assertEqual((self.folder / "gomokud.db.format-2").read_text(), "mine")
        self.assertNotIn("format-2", self.migrate())
        self.assertEqual(len(list(self.folder.glob("gomokud.db.format*"))), 2)

    def test_it_is_not_migrated_without_a_backup(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (65536, 65536))
        self.assertIn("without a backup", self.migrate(status=1, preexec_fn=limit_files))
        self.assertEqual(self.query("PRAGMA user_version"), [(2,)])
        self.assertEqual(list(self.folder.glob("gomokud.db.*")), [])

    def test_a_migration_that_fails_changes_nothing(self):
        self.query("CREATE TABLE player (mine)")
        before = contents(self.folder / "gomokud.db")
        self.assertIn("player already exists", self.migrate(status=1))
        self.assertEqual(contents(self.folder / "gomokud.db"), before)
        self.assertEqual(list(self.folder.glob("gomokud.db.*")), [])

    def test_entries_are_matched_in_the_order_of_their_tournaments(self):
        self.query("UPDATE entry SET club = tournament_id WHERE name = 'Bình'")
        told = self.migrate()
        self.assertIn("returning members: three, one, quitter, An\n", told)
        self.assertIn("of that name: Bình\n", told)
        self.assertEqual(self.query("SELECT name, kind, club, tournaments FROM players"
                                    " ORDER BY id"),
                         [("three", "engine", None, 2), ("one", "engine", None, 2),
                          ("quitter", "engine", None, 2), ("An", "human", "Huế", 2),
                          ("Bình (3)", "human", "3", 1), ("Chi", "human", None, 1),
                          ("Dũng", "human", None, 1), ("Em", "human", None, 1),
                          ("Bình (4)", "human", "4", 1)])
        self.assertEqual(self.query("SELECT rating, club FROM entries WHERE player = 'An'"
                                    " ORDER BY tournament"), [(None, None), (1900, "Huế")])

    def test_versions_come_from_the_hashes_and_their_corrections(self):
        """`three` was rebuilt between games 8 and 9, and all were played within that second."""
        self.query("UPDATE game SET started_at = id * 50, finished_at = id * 50 + 48"
                   " WHERE tournament_id = 1")
        self.query("UPDATE game SET started_at = started_at + 100,"
                   " finished_at = finished_at + 100 WHERE id IN (9, 10)")
        self.query("UPDATE pairing SET first = 1, second = 2 WHERE tournament_id = 1"
                   " AND bye IS NULL")
        self.query("INSERT INTO correction (tournament_id, entry, field, old_value, new_value,"
                   " reason, made_at) SELECT 1, 1, key, 'old', value, 'accepted', 0 FROM setting"
                   " WHERE player = 'three' AND key = 'file_hash'")
        self.migrate()
        self.assertEqual(self.query("SELECT player, version, hash = 'old' FROM versions"
                                    " ORDER BY player_id, version"),
                         [("three", 1, 1), ("three", 2, 0), ("one", 1, 0), ("quitter", 1, 0)])
        self.assertEqual(self.query("SELECT game_id, iif(black = 'three', black_version,"
                                    " white_version) FROM game_versions"
                                    " WHERE tournament = 'league' ORDER BY game_id"),
                         [(3, 1), (4, 1), (7, 1), (8, 1), (9, 2), (10, 2)])
        self.assertEqual(self.query("SELECT DISTINCT black_version, white_version"
                                    " FROM game_versions WHERE tournament <> 'league'"),
                         [(None, None)])


if __name__ == "__main__":
    harness.main()
