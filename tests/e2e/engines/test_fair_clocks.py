"""No stall of the daemon costs an engine time or a game."""
import signal
import time

import harness
from engine_case import EngineCase, on, scripted
from harness import wait_for


class Stalls(EngineCase):
    def stall_during_move_two(self, code):
        engine = scripted(*on("move2", "open('asked', 'w').close()\n" + code), "--log", "a",
                          move_time="2s", game_time="10s", tolerance="0ms")
        self.tournament(engine)
        daemon = self.start()
        wait_for((self.engine_folder / "asked").exists)
        daemon.send_signal(signal.SIGSTOP)
        (self.engine_folder / "stopped").touch()
        time.sleep(3)
        daemon.send_signal(signal.SIGCONT)
        game, = harness.records(daemon.communicate()[0])
        self.assertEqual(game["reason"], "move-limit")
        self.assertLess(game["times_ms"][2], 2000)
        left = [int(line.split()[2]) for line in self.received("a") if "INFO time_left" in line]
        self.assertGreater(left[2], 8000)

    def test_an_answer_given_during_a_stall_is_in_time(self):
        self.stall_during_move_two("while not os.path.exists('stopped'): time.sleep(0.01)")

    def test_an_engine_that_a_stall_blocked_on_its_pipe_is_in_time(self):
        self.stall_during_move_two("while not os.path.exists('stopped'): time.sleep(0.01)\n"
                                   "say('DEBUG x\\n' * 100000)")

    def test_an_endless_flood_loses_on_time_and_costs_its_opponents_nothing(self):
        floods = on("move1", """
            import threading
            def flood():
                while True: os.write(1, b'x\\n' * 2048)
            threading.Thread(target=flood, daemon=True).start()""")
        games = self.play(scripted(*floods, *on("move4", "hang()"), move_time="2s"),
                          scripted("--think", 0.05, move_time="2s"), games=4, concurrency=4)
        for game in games:
            self.assert_lost(game, "a", "time")
            self.assertGreaterEqual(len(game["moves"]), 6)


if __name__ == "__main__":
    harness.main()
