"""Automatic backups, `restore` and `list`, and the mistakes that are made in a hurry."""
import json
import shutil

import harness
from daemon_case import DaemonCase, Player
from harness import wait_for


class BackupCase(DaemonCase):
    def open(self, *flags):
        self.database = self.folder / "gomokud.db"
        self.daemon = self.serve(self.cup(best_of=9), *flags)
        self.an, self.binh = self.daemon.players("cup").values()

    def play(self):
        self.an.act("ready")
        self.binh.act("ready")
        self.an.act("resign")

    def games(self, *flags):
        cup, = json.loads(self.gomokud("list", "--json", *flags).stdout)
        return cup["games"]

    def back_up_then_play_and_kill(self):
        self.open("--backups", "0")
        self.play()
        self.daemon.ctl("backup", self.folder / "copy.db")
        self.play()
        self.daemon.kill()

    def alerts(self, daemon):
        return [alert["code"] for alert in daemon.command("status")["alerts"]]


class Restore(BackupCase):
    def test_it_keeps_the_links_and_can_be_taken_back(self):
        self.back_up_then_play_and_kill()
        self.assertRegex(self.gomokud("list").stdout, r"\ncup +paused +match +freestyle +2 +2\n")
        self.assertIn("before-restore", self.gomokud("restore", "copy.db").stderr)
        self.assertEqual(self.games(), 1)
        daemon = self.serve()
        self.assertEqual(Player(daemon, self.an.token).game()["game"], 2)
        self.assertEqual(self.alerts(daemon), [])
        self.assertIn("in use", self.gomokud("restore", "copy.db", status=2).stderr)
        daemon.stop()
        self.gomokud("restore", "gomokud.db.before-restore")
        self.assertEqual(self.games(), 2)

    def test_what_is_no_sound_backup_changes_nothing(self):
        self.back_up_then_play_and_kill()
        whole = (self.folder / "copy.db").read_bytes()
        (self.folder / "short.db").write_bytes(whole[:len(whole) // 2])
        (self.folder / "holed.db").write_bytes(whole[:8192] + bytes(8192) + whole[16384:])
        (self.folder / "empty.db").touch()
        self.assertIn("short.db", self.gomokud("restore", "short.db", status=1).stderr)
        for name in "holed.db", "empty.db", "cup.ini", "none.db", "gomokud.db":
            self.assertIn(name, self.gomokud("restore", name, status=2).stderr)
        self.assertEqual(self.games(), 2)
        self.assertEqual(list(self.folder.glob("*restor*")), [])

    def test_a_damaged_database_is_replaced(self):
        self.back_up_then_play_and_kill()
        self.database.write_text("rubbish")
        mode = self.database.stat().st_mode
        (self.folder / "copy.db").chmod(0o444)
        self.gomokud("restore", "copy.db")
        self.assertEqual(self.database.stat().st_mode, mode)
        self.assertEqual(self.games(), 1)

    def test_a_backup_that_is_copied_into_place_is_not_spoilt_by_the_log(self):
        self.back_up_then_play_and_kill()
        shutil.copy(self.folder / "copy.db", self.database)
        self.assertIn("gomokud restore", self.gomokud("list", status=2).stderr)
        self.open()
        self.assertIn("old-log", self.daemon.log())
        self.assertEqual(self.query("PRAGMA integrity_check"), [("ok",)])
        self.assertEqual(self.games(), 1)
        self.play()
        self.daemon.kill()  # this log is its own
        self.assertNotIn("old-log", self.serve().log())
        self.assertEqual(self.games(), 2)

    def test_a_plain_copy_that_does_not_fit_the_log_is_refused(self):
        self.open("--backups", "0")
        self.daemon.stop()
        shutil.copy(self.database, self.folder / "copy.db")
        self.open("--backups", "0")
        self.daemon.command("create", name="big", settings={"format": "swiss"},
                            people="\n".join(f"player {n}" for n in range(300)))
        self.daemon.stop()
        self.open("--backups", "0")
        self.play()
        self.daemon.kill()
        shutil.copy(self.folder / "copy.db", self.database)
        refused = self.gomokud("serve", "--listen", "127.0.0.1:0", status=2)
        self.assertIn("gomokud restore", refused.stderr)
        self.assertEqual(self.database.read_bytes(), (self.folder / "copy.db").read_bytes())
        self.gomokud("restore", "copy.db")
        self.assertEqual(self.games(), 0)

    def test_a_lost_key_is_reported_until_it_is_back(self):
        self.back_up_then_play_and_kill()
        key, saved = self.folder / "gomokud.db.key", self.folder / "saved.key"
        key.rename(saved)
        self.assertIn("no key", self.gomokud("restore", "copy.db").stderr)
        daemon = self.serve()
        self.assertEqual(self.alerts(daemon), ["key-lost"])
        for text in daemon.ctl("status"), daemon.ctl("status", "cup"), daemon.log():
            self.assertIn("gomokud.db.key", text)
        daemon.stop()
        saved.replace(key)
        self.assertEqual(self.alerts(self.serve()), [])


class Automatic(BackupCase):
    def backups(self):
        return sorted(self.folder.glob("gomokud.db.backups/gomokud-auto-*.db"))

    def test_they_follow_the_changes(self):
        self.open("--backup-every", "20ms", "--backups", "1000")
        self.play()
        wait_for(lambda: any(self.games("--db", path) for path in self.backups()))

    def test_one_that_is_overdue_is_made_at_the_start(self):
        self.open()
        self.play()
        self.daemon.stop()
        self.serve("--backups", "0").stop()
        self.assertEqual(self.backups(), [])
        for _ in range(2):
            self.serve().stop()
            self.assertEqual([self.games("--db", path) for path in self.backups()], [1])

    def test_a_failure_is_shown_until_it_is_mended(self):
        self.open("--backup-every", "20ms", "--backup-folder", "stick/backups")
        self.assertEqual(wait_for(lambda: self.alerts(self.daemon)), ["backup-failed"])
        (self.folder / "stick").mkdir()
        wait_for(lambda: not self.alerts(self.daemon))
        self.assertEqual(self.daemon.log().count("automatic backup failed"), 1)

    def test_bad_flags(self):
        for flag, value in ("--backups", "-1"), ("--backup-every", "often"):
            self.assertIn(value, self.gomokud("serve", flag, value, status=2).stderr)


if __name__ == "__main__":
    harness.main()
