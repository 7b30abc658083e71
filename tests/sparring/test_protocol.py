"""pbrain-sparring on its own, spoken to as a manager would."""
import random
import re
import subprocess
import unittest

import harness

POINT = r"^\d+,\d+$"
RULES = ("caro", "caro-exact", "caro-overline", "freestyle", "standard", "renju", "folk")
CORNERS = [(0, 0), (14, 0), (0, 14), (14, 14), (2, 0), (12, 0), (2, 14), (12, 14)]


def start(script, *options):
    return subprocess.run([harness.SPARRING, *map(str, options)], input=script.encode("latin-1"),
                          capture_output=True, timeout=harness.PATIENCE)


def talk(script, *options):
    done = start(script, *options)
    done.check_returncode()
    return done.stdout.decode().splitlines()


def answers(script, *options):
    return [line for line in talk(script, *options) if not line.startswith("MESSAGE")]


def board(own, other):
    stones = [f"{x},{y},{owner}\n" for owner, side in ((1, own), (2, other)) for x, y in side]
    return f"BOARD\n{''.join(stones)}DONE\n"


def row(*columns, y=7):
    return [(x, y) for x in columns]


class Commands(unittest.TestCase):
    def test_a_short_game_with_any_line_ending_and_letter_case(self):
        for end in ("\n", "\r\n", "\r"):
            script = ["start 15", "", "INFO folder a b", "BEGIN", "TURN 0, 0",
                      "RESTART", "ABOUT", "YXBOARD", "END", "ABOUT"]
            said = answers(end.join(script))
            self.assertRegex("|".join(said),
                             r'^OK\|(\d+,\d+\|){2}OK\|name="sparring"[^|]*\|UNKNOWN command$')

    def test_takeback_frees_the_point(self):
        said = answers("START 15\n" + board(row(3, 4, 5, 6), row(2) + CORNERS[:3])
                       + "TAKEBACK 7,7\nTAKEBACK 0,0\nTURN 1,1\n")
        self.assertEqual(said, ["OK", "7,7", "OK", "OK", "7,7"])

    def test_bad_input_gets_one_error_and_changes_nothing(self):
        for bad in ("START 4", "START 27", "START x", "TURN 15,0", "TURN -1,0", "TURN 256,0",
                    "TURN 1", "TURN 1,1,1", "TURN 99999999999999999999,1", "TAKEBACK 1,1",
                    "BOARD\n1,1,1\n1,1,2\nDONE", "BOARD\n1,1\n2,2,1\nDONE", "BOARD\n1,1,7\nDONE",
                    "SWAP2BOARD\n1,1\nDONE", "INFO", "INFO rule 2",
                    "INFO time_left soon", "x" * 100000, "TURN 1\0,1"):
            with self.subTest(bad[:40]):
                said = answers(f"START 15\n{bad}\nBEGIN\n")
                self.assertRegex("|".join(said), r"^OK\|ERROR [^|]+\|\d+,\d+$")

    def test_nothing_is_played_before_start(self):
        for early in ("BEGIN", "TURN 1,1", "RESTART", "BOARD\n1,1,2\nDONE", "SWAP2BOARD\nDONE"):
            self.assertEqual(answers(early), ["ERROR START must come first"])

    def test_options(self):
        self.assertIn("--level", talk("", "--help")[0])
        for bad in (["--level", 6], ["--level"], ["--seed", "x"], ["--rule", "go"], ["--fast"]):
            done = start("", *bad)
            self.assertEqual((done.returncode, done.stdout), (2, b""))
            self.assertIn(f"pbrain-sparring: {bad[0]} ", done.stderr.decode())

    def test_a_seed_fixes_the_moves(self):
        script = "START 19\n" + "SWAP2BOARD\nDONE\nTURN 0,0\nRESTART\n" * 3
        self.assertEqual(talk(script, "--seed", 1), talk(script, "--seed", 1))
        self.assertNotEqual(talk(script, "--seed", 1), talk(script, "--seed", 2))
        self.assertNotEqual(talk(script), talk(script))

    def test_the_search_stops_when_there_is_no_time(self):
        def nodes(info):
            said = talk(f"START 15\n{info}\n" + board(row(7, 8), row(7, 8, y=8)), "--level", 5)
            self.assertRegex(said[2], POINT)
            return int(re.fullmatch(r"MESSAGE depth \d+ score -?\d+ nodes (\d+)", said[1])[1])

        self.assertGreater(nodes("INFO timeout_match 0"), 1000)
        for info in ("timeout_turn 0", "timeout_turn 4", "timeout_match 50", "time_left 50"):
            self.assertEqual(nodes(f"INFO {info}"), 1, info)


class Rules(unittest.TestCase):
    def wins(self, setup, own, other, *options):
        other = other + CORNERS[:len(own) - len(other)]
        said = talk(f"START 15\n{setup}\n" + board(own, other), *options)
        return "score 99999 " in said[1]

    def test_each_rule_has_its_own_wins(self):
        positions = [(row(3, 4, 5, 6), row(2, 8)),  # a five blocked at both ends
                     (row(3, 4, 5, 7, 8), row(2)),  # a six
                     (row(3, 4, 5, 7, 8), row(2, 9)),  # a six blocked at both ends
                     (row(4, 5, 6), [])]  # an open four
        for rule, bits, expected in (("freestyle", 0, "yyy-"), ("standard", 1, "y---"),
                                     ("renju", 4, "y---"), ("caro-overline", 8, "-yy-"),
                                     ("caro-exact", 9, "----"), ("caro", None, "-y--"),
                                     ("folk", None, "yyyy")):
            ways = [["INFO rule 1", "--rule", rule]]
            for setup, *options in ways + ([] if bits is None else [[f"INFO rule {bits}"]]):
                found = ["y" if self.wins(setup, *sides, *options) else "-" for sides in positions]
                self.assertEqual("".join(found), expected, (rule, setup))

    def test_every_level_blocks_a_four(self):
        script = "START 15\n" + board(row(2) + CORNERS[:2], row(3, 4, 5, 6))
        for level in range(1, 6):
            self.assertEqual(answers(script, "--level", level), ["OK", "7,7"])

    def test_black_does_not_foul_even_to_block_a_four(self):
        black = row(5, 6) + [(7, 5), (7, 6), (2, 2)]
        white = [(3, 3), (4, 4), (5, 5), (6, 6), (0, 14)]
        script = "START 15\n" + board(black, white)
        for level in range(1, 6):
            self.assertEqual(answers(script, "--level", level, "--rule", "standard")[1], "7,7")
            move = answers(script, "--level", level, "--rule", "renju")[1]
            self.assertRegex(move, POINT)
            self.assertNotEqual(move, "7,7")

    def test_the_last_point_is_played_even_if_it_is_a_foul(self):
        black = row(0, 1, 2, 4, 5, y=0) + [(x, y) for x in range(6) for y in (2, 4)] + [(0, 5)]
        white = [(x, y) for x in range(6) for y in range(6) if (x, y) not in black + [(3, 0)]]
        said = answers("START 6\n" + board(black, white), "--rule", "renju")
        self.assertEqual(said, ["OK", "3,0"])

    def test_any_board_gets_a_free_point_until_it_is_full(self):
        dice = random.Random(1)
        for size in range(5, 27):
            points = [(x, y) for x in range(size) for y in range(size)]
            dice.shuffle(points)
            counts = [0, 1, dice.randrange(len(points)), len(points) - 1, len(points)]
            script = "".join(board(points[n % 2:n:2], points[1 - n % 2:n:2]) for n in counts)
            _, *moves, last = answers(f"START {size}\n{script}", "--rule", RULES[size % 7])
            self.assertEqual((len(moves), last), (4, "ERROR the board is full"))
            for count, move in zip(counts, moves):
                self.assertIn(tuple(map(int, move.split(","))), points[count:])


class Swap2(unittest.TestCase):
    def ask(self, stones, seed, owners):
        lines = [f"{stone},{1 + (len(stones) - i) % 2}" if owners else stone
                 for i, stone in enumerate(stones)]
        script = "\n".join(["START 15", "SWAP2BOARD", *lines, "DONE"])
        added = answers(script, "--seed", seed)[1].split()
        self.assertEqual(len(set(stones + added)), len(stones + added))
        return [] if added == ["SWAP"] else added

    def test_every_branch_occurs_and_both_dialects_agree(self):
        branches = set()
        for seed in range(40):
            stones = []
            while len(stones) in (0, 3, 5):
                added = self.ask(stones, seed, owners=False)
                self.assertEqual(added, self.ask(stones, seed, owners=True))
                branches.add((len(stones), len(added)))
                stones = stones + added if added else [None]
        self.assertEqual(branches, {(0, 3), (3, 0), (3, 1), (3, 2), (5, 0), (5, 1)})

    def test_it_takes_the_better_colour(self):
        self.assertEqual(self.ask(["7,7", "0,0", "8,7", "14,0", "9,7"], 1, owners=False), [])
        self.assertEqual(len(self.ask(["0,0", "7,7", "14,0", "8,7", "0,14"], 1, owners=False)), 1)


if __name__ == "__main__":
    harness.main()
