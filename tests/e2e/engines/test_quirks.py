"""The ways in which real engines depart from the protocol. None may cost them a game."""
import sys

import harness
from engine_case import EngineCase, on, scripted


class Input(EngineCase):
    def test_the_first_word_after_its_move_may_be_lost(self):
        deaf = on("move", "say(take_point()); sys.stdin.buffer.read(5); handled()")
        games = self.play(scripted(*deaf, "--log", "a", reuse="yes"), games=2)
        self.assert_played_out(games)
        self.assertEqual((self.received("a").count("RESTART"), self.received("a")[-1]), (1, "END"))

    def test_lines_end_in_lf_unless_crlf_is_set(self):
        self.play(scripted("--log", "lf"), scripted("--log", "crlf", line_end="crlf"))
        self.assertNotIn(b"\r", (self.engine_folder / "lf").read_bytes())
        crlf = (self.engine_folder / "crlf").read_bytes()
        self.assertEqual(crlf.count(b"\r\n"), crlf.count(b"\n"))

    def test_board_comes_once_a_game_in_playing_order(self):
        self.write("book.txt", "k5 c9 h8 b12 m13\n")
        self.play(scripted("--log", "a"), opening=None, book="book.txt")
        lines = self.received("a")
        self.assertEqual(lines.count("BOARD"), 1)
        self.assertEqual(lines[lines.index("BOARD") + 1:][:5],
                         ["10,4,1", "2,8,2", "7,7,1", "1,11,2", "12,12,1"])

    def test_about_is_never_waited_for(self):
        self.assert_played_out(self.play(scripted(*on("ABOUT", "handled()"))))
        self.assertIn("(no answer)", self.gomokud("check", "cup.ini", "--engines").stdout)

    def test_limits_follow_start_and_fit_in_31_bits(self):
        self.play(scripted("--log", "a", memory="8GiB", game_time="590h", **{"info.depth": "7"}))
        lines = [line for line in self.received("a") if line != "ABOUT"]
        first_request = lines.index("BEGIN")
        self.assertEqual(lines[first_request - 8:first_request], [
            "START 15", "INFO timeout_turn 2124000000", "INFO timeout_match 2124000000",
            "INFO max_memory 2147483647", "INFO game_type 2", "INFO rule 0", "INFO depth 7",
            "INFO time_left 2124000000"])

    def test_nothing_is_sent_while_it_thinks(self):
        listens = on("move", """
            import select
            if select.select([0], [], [], 0.05)[0]: die()""")
        self.assert_played_out(self.play(scripted(*listens)))

    def test_suggest_is_answered_with_play(self):
        suggests = on("move", """
            point = take_point()
            say('SUGGEST ' + point)
            assert hear() == 'PLAY ' + point
            say(point); handled()""")
        self.assert_played_out(self.play(scripted(*suggests)))

    def test_its_environment_and_folder(self):
        tells = on("move1", "open('seen', 'w').write(os.environ['GOMOKUD_RULE'] + os.environ['K'])")
        self.play(scripted(*tells, **{"env.K": "v"}), rule="folk")
        self.assertEqual(self.received("seen"), ["folkv"])


class Output(EngineCase):
    def test_banners_search_output_and_errors_are_skipped(self):
        noise = ("say('Brain 1.0\\n\\nMESSAGE 3,3\\nDEBUG 4,4\\nERROR no book\\nUNKNOWN x\\n"
                 "depth 2 best 5,5\\n6,6 7,7\\n1,2,3')")
        self.assert_played_out(self.play(scripted(
            *on("launch", noise), *on("move", noise), *on("START", "say('OK ready')"))))

    def test_its_lines_may_end_in_crlf_or_cr(self):
        self.assert_played_out(self.play(
            scripted(*on("move", "say(take_point(), '\\r\\n'); handled()")),
            scripted(*on("move", "say(take_point(), '\\r'); handled()"))))

    def test_a_line_in_pieces_is_one_line(self):
        stutters = on("move1", """
            stones.append((12, 13))
            for piece in ('1', '2,1', '3', '\\n'): say(piece, ''); time.sleep(0.03)
            handled()""")
        self.assertEqual(self.play(scripted(*stutters))[0]["moves"][0], "m14")

    def test_the_end_of_an_overlong_line_is_no_move(self):
        game, = self.play(scripted(*on("move1", "say(' ' * 100000 + '9,9')")))
        self.assertEqual((game["moves"][0], game["reason"]), ("a1", "move-limit"))

    def test_a_winning_move_counts_though_it_exits_at_once(self):
        game, = self.play(scripted("--wins", *on("move5", "say(take_point()); os._exit(3)")))
        self.assert_lost(game, "b", "five")


class Processes(EngineCase):
    def starts(self, log):
        """Less the one before the first game."""
        return self.received(log).count("START 15") - 1

    def test_each_game_has_a_fresh_process_unless_it_is_reused(self):
        self.play(scripted("--log", "a"), scripted("--log", "b", reuse="yes"), games=3)
        self.assertEqual((self.starts("a"), self.starts("b")), (3, 1))

    def test_reuse_falls_back_where_restart_is_missing(self):
        for name, code in (("unknown", "say('UNKNOWN'); handled()"), ("silent", "handled()"),
                           ("exits", "sys.exit(1)")):
            self.assert_played_out(self.play(
                scripted("--log", name, *on("RESTART", code), reuse="yes"), games=3, name=name))
            self.assertEqual((self.starts(name), self.received(name).count("RESTART")), (3, 1))

    def test_a_late_answer_never_reaches_the_next_game(self):
        late = on("move1", """
            import select
            if once('late'): select.select([0], [], []); say('9,9'); handled()""")
        first, second = self.play(scripted(*late, reuse="yes", move_time="1s"), games=2)
        self.assert_lost(first, "a", "time")
        self.assertEqual(second["reason"], "move-limit")
        self.assertNotIn("j10", second["moves"])

    def test_start_up_is_off_the_clock_and_the_first_move_has_an_allowance(self):
        slow = scripted(*on("launch", "time.sleep(1.2)"), *on("move1", "time.sleep(1.2)"),
                        "--log", "a", move_time="1s", game_time="10s", warmup="20s")
        self.assert_played_out(self.play(slow))
        left = [int(line.split()[2]) for line in self.received("a") if "INFO time_left" in line]
        self.assertEqual(left[0], 10000)
        self.assertGreaterEqual(left[1], 9000)

    def test_an_engine_that_ignores_end_and_end_of_input_is_killed(self):
        stubborn = scripted(*on("END", "handled()"), *on("eof", "hang()"), "--log", "a")
        self.assert_played_out(self.play(stubborn))
        self.assertEqual((self.received("a")[-1], self.engine_processes()), ("END", []))

    def test_it_inherits_no_descriptor_and_no_signal_setting(self):
        self.write("engine/probe.sh", """\
            ls /proc/self/fd > descriptors
            grep -E '^Sig(Blk|Ign)' /proc/self/status > signals
            read -r line; echo OK; while read -r line; do [ "$line" = BEGIN ] && echo 7,7; done""")
        self.play({"command": "sh engine/probe.sh"}, move_limit=2)
        self.assertEqual(self.received("descriptors"), ["0", "1", "2", "3"])  # 3 is ls's own
        self.assertEqual([int(line.split()[1], 16) & 0x7fffffff
                          for line in self.received("signals")], [0, 0])

    def test_a_log_among_the_arguments_is_not_taken_for_the_engines_own_file(self):
        self.write("heard.txt", "")
        command = f"env K=v {sys.executable} -m engine.scripted --log heard.txt"
        self.assert_played_out(self.play({"command": command}, games=2))
        self.assertIn("END", (self.folder / "heard.txt").read_text())

    def test_a_path_with_spaces_and_a_script_that_is_not_executable(self):
        self.write("my engines/the brain.py", (self.engine_folder / "scripted.py").read_bytes())
        self.assert_played_out(self.play({"command": '"my engines/the brain.py" --log heard'}))
        self.assertTrue((self.folder / "my engines" / "heard").exists())


if __name__ == "__main__":
    harness.main()
