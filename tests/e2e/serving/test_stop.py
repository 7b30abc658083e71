"""Stopping a run: by signals, by a shutdown, by closed outputs; and sharing its database."""
import os
import signal
import sqlite3
import time
from contextlib import closing, suppress

import harness
from disk_case import DiskCase, comparable
from engine_case import EngineCase, on, scripted
from harness import wait_for
from processes import descendants, is_alive

WAIT_AT_GATE = """
    open(f'waiting-{os.getpid()}', 'w').close()
    while not os.path.exists('gate'): time.sleep(0.01)"""


def terminate(processes):
    for process in processes:
        with suppress(ProcessLookupError):
            os.kill(process, signal.SIGTERM)


class Gated(EngineCase):
    def hold_two_games(self, *quirks, **options):
        """Starts four games, and returns while a's second move is awaited in the first two."""
        self.write("book.txt", "h8 i9\nc3 k4\n")
        self.tournament(scripted(*on("move2", WAIT_AT_GATE), *quirks), games=4, concurrency=2,
                        opening="book", book="book.txt", move_time="10m")
        daemon = self.start(**options)
        wait_for(lambda: len(list(self.engine_folder.glob("waiting-*"))) == 2)
        return daemon

    def open_gate(self):
        (self.engine_folder / "gate").touch()

    def signal_and_hear(self, daemon, number, words):
        daemon.send_signal(number)
        self.assertIn(words, harness.next_message(daemon))

    def assert_paused(self, daemon, games, status=0):
        self.assertEqual(daemon.wait(harness.PATIENCE), status)
        report = self.report()
        self.assertEqual((report["state"], report["games"]), ("paused", games))

    def assert_goes_on(self):
        self.open_gate()
        self.gomokud("run", "cup.ini")
        games = self.export()
        self.assertEqual([(game["game"], game["opener"], game["moves"][0], game["reason"])
                          for game in games],
                         [(1, "a", "h8", "move-limit"), (2, "b", "h8", "move-limit"),
                          (3, "a", "c3", "move-limit"), (4, "b", "c3", "move-limit")])


class Signals(Gated):
    def first_lets_games_finish(self, number, **options):
        daemon = self.hold_two_games(**options)
        self.signal_and_hear(daemon, number, "Stopping")
        daemon.send_signal(signal.SIGHUP)
        self.open_gate()
        self.assert_paused(daemon, games=2)
        self.assert_goes_on()

    def test_the_first_interrupt(self):
        self.first_lets_games_finish(signal.SIGINT)

    def test_the_first_termination(self):
        self.first_lets_games_finish(signal.SIGTERM)

    def test_a_closed_terminal(self):
        self.first_lets_games_finish(
            signal.SIGHUP, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))

    def test_nohup(self):
        daemon = self.hold_two_games(
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        daemon.send_signal(signal.SIGHUP)
        self.open_gate()
        self.assertEqual((daemon.wait(harness.PATIENCE), self.report()["games"]), (0, 4))

    def test_the_second_drops_the_games(self):
        daemon = self.hold_two_games()
        self.signal_and_hear(daemon, signal.SIGINT, "Stopping")
        self.signal_and_hear(daemon, signal.SIGTERM, "Dropping")
        self.assert_paused(daemon, games=0)
        self.assert_goes_on()

    def test_a_kill(self):
        daemon = self.hold_two_games()
        daemon.kill()
        self.assert_paused(daemon, games=0, status=-signal.SIGKILL)
        self.assert_goes_on()

    def test_a_signal_before_the_first_game_leaves_nothing(self):
        self.tournament(scripted(*on("START", WAIT_AT_GATE), start_time="10m"))
        # This exit waits for no thread that tries an engine, so one may have ended unjoined.
        tsan = os.environ.get("TSAN_OPTIONS", "") + ":report_thread_leaks=0"
        daemon = self.start(env={**os.environ, "TSAN_OPTIONS": tsan})
        wait_for(lambda: any(self.engine_folder.glob("waiting-*")))
        family = descendants(daemon.pid)
        self.assertTrue(family)
        self.signal_and_hear(daemon, signal.SIGINT, "Stopped before")
        self.assertEqual(daemon.wait(harness.PATIENCE), 0, daemon.stderr.read())
        wait_for(lambda: not any(map(is_alive, family)))
        self.assertEqual([path.name for path in self.folder.glob("gomokud.db-*")], [])
        self.assertEqual(self.query("SELECT * FROM tournament"), [])


class Shutdown(Gated):
    def test_the_daemon_hears_of_it_first(self):
        daemon = self.hold_two_games()
        terminate([daemon.pid, *descendants(daemon.pid)])
        self.assert_paused(daemon, games=0)
        self.assert_goes_on()

    def signal_engines_and_then_daemon(self):
        """Returns the daemon, or None if a busy machine kept the signals too far apart."""
        daemon = self.hold_two_games()
        family = descendants(daemon.pid)
        began = time.monotonic()
        terminate(family)
        time.sleep(0.05)
        daemon.terminate()
        if time.monotonic() - began < 0.15:
            return daemon
        daemon.kill()
        daemon.wait()
        wait_for(lambda: not self.engine_processes())
        for path in *self.folder.glob("gomokud.db*"), *self.engine_folder.glob("waiting-*"):
            path.unlink()
        return None

    def test_the_engines_hear_of_it_first(self):
        daemon = wait_for(self.signal_engines_and_then_daemon)
        self.assert_paused(daemon, games=0)
        self.assert_goes_on()

    def test_an_engine_that_answers_it_with_nonsense(self):
        daemon = self.hold_two_games(*on("launch", """
            import signal
            signal.signal(signal.SIGTERM, lambda *_: say('99,99'))"""))
        self.signal_and_hear(daemon, signal.SIGTERM, "Stopping")
        terminate(descendants(daemon.pid))
        self.assert_paused(daemon, games=0)
        self.assert_goes_on()


class ClosedOutputs(Gated):
    def test_nobody_reads_the_records(self):
        daemon = self.hold_two_games()
        daemon.stdout.close()
        self.open_gate()
        self.assertEqual(daemon.wait(harness.PATIENCE), 1)
        self.assertIn("cannot write to standard output", daemon.stderr.read())
        self.assertGreaterEqual(self.report()["games"], 2)
        self.assert_goes_on()

    def test_nobody_reads_the_messages(self):
        self.tournament(games=3)
        daemon = self.start("run", "cup.ini")
        daemon.stderr.close()
        self.assertEqual((daemon.wait(harness.PATIENCE), self.report()["games"]), (0, 3))

    def test_both_were_closed_from_the_start(self):
        self.tournament(games=3)
        self.gomokud("run", "cup.ini", preexec_fn=lambda: os.closerange(1, 3))
        self.assertEqual(self.report()["games"], 3)


class Sharing(Gated):
    def test_a_second_writer_is_refused_while_readers_work(self):
        daemon = self.hold_two_games()
        self.assertIn("gomokud.db", self.gomokud("run", "cup.ini", status=2).stderr)
        wait_for(lambda: self.report()["state"] == "running")
        self.assertEqual(self.export(), [])
        self.assertEqual(self.query("SELECT name FROM standings"), [("a",), ("b",)])
        self.open_gate()
        self.assertEqual((daemon.wait(harness.PATIENCE), len(self.export())), (0, 4))

    def test_a_newer_schema_is_refused_untouched(self):
        self.play()
        with closing(sqlite3.connect(self.folder / "gomokud.db")) as connection:
            connection.execute("PRAGMA user_version = 999")
        before = {path: path.read_bytes() for path in self.folder.glob("gomokud.db*")}
        self.assertIn("newer gomokud", self.gomokud("run", "cup.ini", status=2).stderr)
        self.assertEqual({path: path.read_bytes() for path in self.folder.glob("gomokud.db*")},
                         before)


class SlowDisk(Gated, DiskCase):
    def test_a_game_goes_on_while_another_is_synced(self):
        second_waits = on("move3", """
            if not once('first'):
                while not os.path.exists('../held'): time.sleep(0.01)""")
        daemon = self.hold_two_games(*second_waits, *on("move9", "open(f'end-{os.getpid()}', 'w')"),
                                     env=self.disk(gated=True))
        (self.folder / "hold").touch()
        self.open_gate()
        wait_for(lambda: len(list(self.engine_folder.glob("end-*"))) >= 2)
        (self.folder / "hold").unlink()
        self.assert_played_out(harness.records(daemon.communicate()[0]))

    def test_a_sync_comes_before_each_announcement(self):
        self.tournament(games=6, concurrency=2)
        daemon = self.start(env=self.disk(sync_ms=100, mirror=True))
        announced = []
        for line in daemon.stdout:
            announced += harness.records(line)
            self.copy_synced(self.folder / "cut")
            self.assertIn(announced[-1], self.export("--db", "cut/gomokud.db"))
        self.assertEqual([game["reason"] for game in comparable(announced)], ["move-limit"] * 6)


if __name__ == "__main__":
    harness.main()
