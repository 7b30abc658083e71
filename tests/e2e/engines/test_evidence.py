"""What is kept for disputes, and the command that shows it."""
import harness
from engine_case import EngineCase, on, scripted


class Evidence(EngineCase):
    def evidence(self, *words, **options):
        return self.gomokud("evidence", *words, **options).stdout

    def test_a_crash_shows_the_dialogue_the_errors_and_the_signal(self):
        crashes = on("move2", """
            say('MESSAGE thinking \\x1b[31m')
            os.write(2, b'early' + b'.' * 9000 + b'\\nlast words\\xff\\n')
            die()""")
        self.play(scripted(*crashes))
        shown = self.evidence("--game", 1)
        for expected in (r"\d\.\d{3} > BEGIN", r"\d\.\d{3} < 0,0", "> TURN 2,0", "signal 11",
                         r"< MESSAGE thinking \\x1b\[31m", r"last words\\xff", "Moves +a1 c1\n"):
            self.assertRegex(shown, expected)
        self.assertNotIn("early", shown)

    def test_a_flood_does_not_push_out_the_request(self):
        self.play(scripted(*on("move2", "say('DEBUG x\\n' * 5000 + '0,0'); handled()")))
        shown = self.evidence()
        self.assertRegex(shown, r"(?s)> TURN 2,0\n +\(\d+ left out\).*< 0,0\n")
        self.assertIn("that point is taken", shown)

    def test_by_engine_shows_its_own_forfeits_and_nothing_of_its_rival(self):
        self.play(scripted(*on("move1", "if not stones: sys.exit(7)"), log="yes"),
                  scripted(*on("move1", "if not stones: hang()"), move_time="500ms"), games=2)
        self.assertEqual(self.evidence().count("Fault"), 2)
        of_b = self.evidence("--engine", "b")
        self.assertEqual(of_b.count("Fault"), 1)
        self.assertIn("did not answer within 500 ms", of_b)
        self.assertNotIn("whole dialogue", of_b)
        self.assertIn("exit status 7", self.evidence("--engine", "a"))
        self.evidence("--engine", "c", status=2)
        self.evidence("--game", 9, status=2)

    def test_logs_and_messages_are_settings(self):
        talks = on("move", "say('MESSAGE depth 1'); say(f'MESSAGE depth 2 move {moves}')")
        self.play(scripted(*talks, log="yes", messages="yes"), scripted(*talks), move_limit=4)
        self.assertEqual(self.query("SELECT message FROM moves ORDER BY ply"),
                         [("depth 2 move 1",), (None,), ("depth 2 move 2",), (None,)])
        (log,), = self.query("SELECT text FROM protocol_log")
        self.assertRegex(log, r"(?s)> START 15.*< OK.*< MESSAGE depth 1.*> END")
        self.assertIn("> START 15", self.evidence("--game", 1))
        self.assertEqual(self.evidence(), "")


if __name__ == "__main__":
    harness.main()
