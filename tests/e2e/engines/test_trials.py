"""What is found out about an engine before it plays, and that its set-up is on nobody's clock."""
import shutil

import harness
from daemon_case import DaemonCase
from engine_case import EngineCase, on, scripted, sparring

REFUSES = on("move", "say('ERROR no caro here'); handled()")
COMPLAINS = on("INFO", "rest.startswith('rule') and say('ERROR unknown rule')")
# It dies if a request, and so its clock, comes too soon. The banner is no answer to ABOUT.
SETS_UP = on("INFO", """
    if rest.startswith('rule'):
        import select
        say('Loading')
        time.sleep(0.2)
        if select.select([0], [], [], 0)[0]: die()""")


class SetUp(EngineCase):
    def assert_off_the_clock(self, *quirks, **settings):
        self.assert_played_out(self.play(scripted(*SETS_UP, *quirks, **settings), sparring(1),
                                         games=2, move_limit=2))

    def test_of_an_engine_that_answers_about(self):
        self.assert_off_the_clock(reuse="yes")

    def test_of_one_that_does_not(self):
        self.assert_off_the_clock(*on("ABOUT", "handled()"))

    def test_of_one_that_is_suspended(self):
        self.assert_off_the_clock(suspend="yes")

    def test_one_that_hangs_in_it_loses_on_its_usual_time(self):
        hangs = on("INFO", "if rest.startswith('rule'): time.sleep(0.05 if in_trial else 600)")
        self.tournament(scripted(*hangs, start_time="2s", move_time="100ms"), sparring(1))
        self.assertIn("a did not answer within 100 ms and the 350 ms",
                      self.gomokud("run", "cup.ini").stderr)


class FirstMove(EngineCase):
    def said(self, *quirks, status=0, engine=(), **settings):
        self.tournament(scripted("--always", *quirks, **dict(engine)), sparring(1),
                        **{"move_limit": 6, **settings})
        return self.gomokud("run", "cup.ini", status=status).stderr

    def test_an_error_and_no_move_is_broken(self):
        said = self.said(*REFUSES, status=2, rule="caro", engine={"start_time": "2s"})
        self.assertIn("engine a: refused to move under caro on a board of 15: ERROR no caro", said)
        self.assertEqual(self.query("SELECT * FROM game"), [])

    def test_another_failure_is_a_warning(self):
        self.assertRegex(self.said(*on("move", "sys.exit('no net')")),
                         r"Warning: engine a .*exit status 1.*\n.*no net")

    def test_a_complaint_is_a_warning_and_a_forfeit_quotes_the_last(self):
        said = self.said(*COMPLAINS, *on("move2", "say('ERROR lost'); die()"))
        self.assertIn('Warning: engine a wrote "ERROR unknown rule", and played on', said)
        self.assertIn('a ended without answering, after it wrote "ERROR lost": signal 11', said)

    def test_an_assisted_engine_is_a_warning_unless_it_is_set_so(self):
        self.assertRegex(self.said("--no-swap2", "exit", opening="swap2"), "engine a .* assisted")
        self.assertNotIn("Warning", self.said(opening="swap2", name="set",
                                              engine={"swap2": "assisted"}))

    def test_a_slow_first_answer_is_not_taken_for_none(self):
        slow = on("SWAP2BOARD", "once('slept') and time.sleep(4.2)")
        game, = self.play(scripted(*slow, warmup="20s"), sparring(1), opening="swap2", move_limit=6)
        self.assertEqual(game["assisted"], [])

    def test_replay_voids_nothing_for_a_version_that_fails(self):
        field = {"a": sparring(1), "b": sparring(1), "c": sparring(1)}
        settings = {"format": "round-robin", "broken": "exclude", "move_limit": 2}
        self.play(engines=field, **settings)
        for event in ("launch", "move"):
            self.tournament(engines={**field, "a": scripted("--always", *on(event, "die()"))},
                            **settings)
            self.assertIn("none of its games was voided",
                          self.gomokud("run", "cup.ini", "--replay", "a", status=2).stderr)
            self.assertEqual(self.query("SELECT count(*), sum(void) FROM game"), [(3, 0)])

    def test_check_fails_an_engine_that_cannot_finish_a_game(self):
        self.tournament(engines={
            "blind": scripted("--always", *on("move", "say(f'{moves},0'); handled()")),
            "deaf": scripted(*on("INFO", "sys.exit(3)")), "good": sparring(1)},
            format="round-robin")
        done = self.gomokud("check", "cup.ini", "--engines", status=2)
        self.assertRegex(done.stderr, "engine blind: .*trial game.*that point is taken")
        self.assertRegex(done.stderr, "engine deaf: .*trial game.*exit status 3")
        self.assertRegex(done.stdout, r"(?s)Engine good\n.*game +played to its end")


class Served(DaemonCase, EngineCase):
    def test_add_has_the_warnings_in_its_notes(self):
        self.tournament(scripted(*COMPLAINS), sparring(1))
        self.serve()
        done = self.gomokud("ctl", "add", "cup.ini")
        self.assertIn("ERROR unknown rule", done.stdout + done.stderr)


class Finals(EngineCase):
    def test_what_differs_from_the_qualifier_is_warned_of_unless_it_is_written(self):
        shutil.copy(harness.SPARRING, self.engine_folder / "b")
        self.play(sparring(1), {"command": "engine/b --level 1"}, move_limit=2)
        with open(self.engine_folder / "b", "ab") as program:
            program.write(b"rebuilt")
        common = "entries_from = cup\nqualifiers = 2\ngames = 1\nmove_limit = 6\n"
        self.write("silent.ini", common)
        self.write("written.ini", common + "rule = renju\nsize = 17\n")
        said = self.gomokud("run", "silent.ini").stderr
        for warning in ("`rule = freestyle`", "`size = 15`", "engine b has changed"):
            self.assertIn(warning, said)
        self.assertEqual(self.gomokud("run", "written.ini").stderr.count("Warning"), 1)


if __name__ == "__main__":
    harness.main()
