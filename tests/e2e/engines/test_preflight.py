"""Engines that cannot play, and a machine that cannot run them, are never scored."""
import resource

import harness
from engine_case import EngineCase, on, scripted, sparring
from harness import wait_for

REFUSES = on("START", "say('ERROR only 20x20 here'); handled()")


def few_descriptors(soft, hard):
    return lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


class Broken(EngineCase):
    def refusal(self, a, b):
        self.tournament(a, b)
        done = self.gomokud("run", "cup.ini", status=2)
        self.assertEqual((done.stdout, self.query("SELECT * FROM game")), ("", []))
        return done.stderr

    def test_all_are_listed_each_with_its_own_words(self):
        said = self.refusal({"command": "./nowhere"}, scripted(*REFUSES))
        self.assertRegex(said, r"cup.ini:\d+: engine a: .*nowhere")
        self.assertRegex(said, r"cup.ini:\d+: engine b: .*ERROR only 20x20 here")

    def test_one_that_dies_and_one_that_is_silent(self):
        said = self.refusal(scripted(*on("launch", "sys.exit('no weights \\x1b[2J')")),
                            scripted(*on("START", "hang()"), start_time="500ms"))
        self.assertIn("exit status 1", said)
        self.assertIn("no weights \\x1b[2J", said)
        self.assertIn("engine b: did not answer START 15", said)

    def test_files_that_cannot_be_run(self):
        self.write("plain", "text")
        self.write("crlf", b"#!/bin/sh\r\necho OK\r\n").chmod(0o755)
        said = self.refusal({"command": "./plain"}, {"command": "./crlf"})
        self.assertIn("chmod +x", said)
        self.assertIn("CRLF", said)

    def test_two_that_fail_to_start_a_later_game_both_lose(self):
        def tires(name):
            return scripted(*on("START", f"if not once('{name}'): die()"))
        game, = self.play(tires("a"), tires("b"))
        self.assertEqual((game["result"], game["reason"]), ("0-0", "crash"))


class Machine(EngineCase):
    def test_too_few_descriptors_are_said_at_the_start(self):
        self.tournament(games=20, concurrency=20)
        done = self.gomokud("run", "cup.ini", status=1, preexec_fn=few_descriptors(64, 64))
        self.assertRegex(done.stderr, r"needs \d+ file descriptors, and the limit is 64")
        self.assertEqual(self.query("SELECT * FROM game"), [])

    def test_a_low_soft_limit_is_raised(self):
        self.tournament(sparring(1), sparring(1), games=12, concurrency=12, move_limit=6)
        done = self.gomokud("run", "cup.ini", "--json", preexec_fn=few_descriptors(32, 1024))
        self.assert_played_out(harness.records(done.stdout))

    def starve_after_one_game(self):
        gate = on("move1", "open('playing', 'w')\nwhile not os.path.exists('go'): time.sleep(0.01)")
        self.tournament(scripted(*gate), games=3)
        daemon = self.start()
        wait_for((self.engine_folder / "playing").exists)
        limit = resource.prlimit(daemon.pid, resource.RLIMIT_NOFILE)
        resource.prlimit(daemon.pid, resource.RLIMIT_NOFILE, (16, limit[1]))
        (self.engine_folder / "go").touch()
        self.assertIn("not scored, and play pauses", harness.next_message(daemon))
        return daemon, limit

    def test_a_shortage_that_passes_only_pauses_the_run(self):
        daemon, limit = self.starve_after_one_game()
        resource.prlimit(daemon.pid, resource.RLIMIT_NOFILE, limit)
        self.assertEqual(daemon.wait(), 0)
        self.assertEqual([game["reason"] for game in self.export()], ["move-limit"] * 3)

    def test_a_shortage_that_lasts_stops_it(self):
        daemon, _ = self.starve_after_one_game()
        self.assertEqual(daemon.wait(), 1)
        self.assertEqual([game["reason"] for game in self.export()], ["move-limit"])

    def test_an_engine_removed_during_the_run_scores_nothing(self):
        self.tournament(scripted(*on("move1", "os.remove('scripted.py')")), games=3)
        self.assertIn("was changed or removed", self.gomokud("run", "cup.ini", status=1).stderr)
        self.assertEqual([game["reason"] for game in self.export()], ["move-limit"])


class Check(EngineCase):
    def check(self, *players, status=0, **settings):
        self.tournament(*players, **settings)
        return self.gomokud("check", "cup.ini", "--engines", status=status)

    def test_name_dialect_start_up_and_memory(self):
        shown = self.check(scripted("--dialect", "owners"), scripted("--no-swap2", "exit")).stdout
        self.assertRegex(shown, r'Engine a\n  about +name="scripted", version="1"\n'
                                r"  swap2 +owners\n.*\n"
                                r"  start-up +\d+ ms\n  memory +[1-9][\d.]+ MiB")
        self.assertRegex(shown, r"Engine b\n.*\n  swap2 +assisted")
        self.assertFalse((self.folder / "gomokud.db").exists())

    def test_an_engine_that_plays_another_rule_is_found_out(self):
        for rule, played, shape in (("caro", "freestyle", "five blocked at both ends"),
                                    ("standard", "freestyle", "six in a row"),
                                    ("freestyle", "standard", "six in a row"),
                                    ("renju", "standard", "a double four"),
                                    ("folk", "freestyle", "an open four")):
            wrong = sparring(3, **{"env.GOMOKUD_RULE": played})
            right, wrong = self.check(sparring(3), wrong, rule=rule).stdout.split("Engine ")[1:]
            self.assertIn(f"plays {rule}", right)
            self.assertRegex(wrong, f"WARNING: it may not play {rule}: .*{shape}")

    def test_a_broken_engine_fails_the_check(self):
        done = self.check(sparring(1), scripted(*REFUSES), status=2)
        self.assertIn("Engine a", done.stdout)
        self.assertIn("only 20x20 here", done.stderr)


if __name__ == "__main__":
    harness.main()
