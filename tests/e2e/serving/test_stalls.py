"""A held main loop costs no person any time, and a held terminal stops nothing."""
import ctypes
import os
import pty
import re
import sqlite3
import subprocess
import termios
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import harness
from daemon_case import Daemon, DaemonCase
from engine_case import EngineCase, on, scripted, sparring
from harness import wait_for

PTRACE_DETACH, PTRACE_SEIZE, PTRACE_INTERRUPT = 17, 0x4206, 0x4207
libc = ctypes.CDLL(None, use_errno=True)


@contextmanager
def main_loop_held(process):
    """Stops the daemon's first thread alone, as a debugger would. Its tables play on."""
    def trace(request):
        if libc.ptrace(request, process.pid, None, None) != 0:
            raise OSError(ctypes.get_errno(), "ptrace")
    trace(PTRACE_SEIZE)
    trace(PTRACE_INTERRUPT)
    os.waitpid(process.pid, 0)
    try:
        yield
    finally:
        trace(PTRACE_DETACH)


class PeopleInAStall(DaemonCase):
    def move_during_stall(self, seconds, **clocks):
        """Returns the game, and the most milliseconds that can have passed outside the stall."""
        daemon = self.serve(self.cup(**clocks))
        an, binh = daemon.players().values()
        game = an.game()["id"]
        an.act("ready")
        began = time.monotonic()
        binh.send(action="ready", game=game)
        with ThreadPoolExecutor() as pool, main_loop_held(daemon.process):
            sent = pool.submit(an.send, action="place", game=game, ply=0, points=["h8"])
            time.sleep(seconds)
        answer = sent.result()
        outside = 1000 * (time.monotonic() - began - seconds)
        self.assertEqual(answer.status, 200, answer)
        binh.act("resign")
        return self.export()[0], outside

    def test_a_move_that_waits_past_the_flag_is_in_time(self):
        game, _ = self.move_during_stall(6, move_time="3s")
        self.assertEqual((game["moves"], game["result"]), (["h8"], "1-0"))

    def test_the_wait_is_not_charged(self):
        game, outside = self.move_during_stall(2, move_time=None, game_time="10m")
        self.assertLess(game["times_ms"][0], outside + 20)

    def test_the_flag_of_one_who_sent_nothing_still_falls(self):
        daemon, *_ = self.begin(move_time="1s")
        with main_loop_held(daemon.process):
            time.sleep(1)
        game = wait_for(self.export)[0]
        self.assertEqual((game["result"], game["reason"]), ("0-1", "time"))

    def test_the_clock_that_is_shown_is_put_back(self):
        daemon, an, _ = self.begin()
        began = time.monotonic()
        with main_loop_held(daemon.process):
            time.sleep(3)

        def shows_less_than_has_passed():
            passed = 1000 * (time.monotonic() - began)
            return 600_000 - an.game()["players"][0]["turn_ms"] < passed - 100
        self.assertTrue(wait_for(shows_less_than_has_passed))


class EnginesInAStall(EngineCase):
    def test_an_engines_flag_falls_while_the_main_loop_is_held(self):
        self.tournament(scripted(*on("move2", "open('asked', 'w').close(); hang()"),
                                 move_time="4s"))
        daemon = self.start()
        wait_for((self.engine_folder / "asked").exists)
        with main_loop_held(daemon):
            wait_for(lambda: not self.engine_processes())
        game, = harness.records(daemon.communicate()[0])
        self.assert_lost(game, "a", "time")


class OnATerminal(Daemon):
    """`run` with both its streams on a terminal, which is read only when the test says so."""

    def __init__(self, case, *words, held=False):
        self.case, self.shown = case, b""
        self.keyboard, self.screen = pty.openpty()
        case.addCleanup(os.close, self.keyboard)
        case.addCleanup(os.close, self.screen)
        os.set_blocking(self.keyboard, False)
        if held:
            self.hold()
        self.process = subprocess.Popen([harness.GOMOKUD, "run", "cup.ini", *words],
                                        cwd=case.folder, stdin=subprocess.DEVNULL,
                                        stdout=self.screen, stderr=self.screen)
        case.addCleanup(self.process.wait)
        case.addCleanup(self.process.kill)

    def hold(self):
        """What Ctrl-S does, but known to be done when it returns."""
        termios.tcflow(self.screen, termios.TCOOFF)

    def log(self):
        with suppress(BlockingIOError):
            while True:
                self.shown += os.read(self.keyboard, 1 << 16)
        return self.shown.decode(errors="replace")

    def release_and_wait(self):
        termios.tcflow(self.screen, termios.TCOON)
        wait_for(lambda: self.log() and self.process.poll() is not None)
        self.case.assertEqual(self.process.returncode, 0, self.log())
        return self.log()


class HeldTerminal(DaemonCase, EngineCase):
    def stored_games(self):
        if (self.folder / "gomokud.db-wal").exists():
            with suppress(sqlite3.OperationalError):
                return self.query("SELECT count(*) FROM games")[0][0]
        return 0

    def test_engines_play_on_and_all_is_shown_in_order(self):
        self.tournament(sparring(1, reuse="yes"), sparring(1, 2, reuse="yes"), games=40)
        daemon = OnATerminal(self, "--json", held=True)
        wait_for(lambda: self.stored_games() == 40)
        self.assertEqual(daemon.log(), "")
        numbers = re.findall(r'"game": ?(\d+)', daemon.release_and_wait())
        self.assertEqual(list(map(int, numbers)), list(range(1, 41)))

    def test_people_play_on_when_another_board_ends(self):
        names = ["An", "Bình", "Chi", "Dũng"]
        self.cup("".join(f"[human {name}]\n" for name in names), format="knockout", best_of=1)
        daemon = OnATerminal(self, "--listen", "127.0.0.1:0", "--boards", "all")
        daemon.host, daemon.port = "127.0.0.1", int(wait_for(daemon.find_address)[2])
        players = daemon.players()
        daemon.hold()
        for player in players.values():
            player.act("ready")
        players["An"].act("resign")
        players["Bình"].act("resign")
        players["Chi"].act("ready")
        players["Dũng"].act("ready")
        players["Chi"].act("resign")
        self.assertEqual(len(re.findall("resign", daemon.release_and_wait())), 6)


if __name__ == "__main__":
    harness.main()
