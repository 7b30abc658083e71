"""Openings between engines: every branch of Swap2, both dialects, and the arbiter's help."""
import harness
from engine_case import EngineCase, scripted

# What the second player does, what the opener does then, and who ends up with Black.
BRANCHES = [("swap", "swap", "b"), ("stay", "swap", "a"), ("add", "swap", "a"),
            ("add", "stay", "b")]


def requests(lines):
    return [line for line in lines if line.split()[0] in ("SWAP2BOARD", "BOARD", "BEGIN", "TURN")]


class Swap2(EngineCase):
    def test_every_branch_in_both_dialects(self):
        for dialect in ("plain", "owners"):
            for second, last, black in BRANCHES:
                name = f"{dialect}-{second}-{last}"
                game, = self.play(
                    scripted("--dialect", dialect, "--last", last, "--log", name, swap2=dialect),
                    scripted("--dialect", dialect, "--second", second, swap2=dialect),
                    opening="swap2", name=name)
                self.assertEqual((game["opener"], game["black"], game["assisted"], game["reason"]),
                                 ("a", black, [], "move-limit"), name)
                asked = [line.split()[0] for line in requests(self.received(name))]
                openings = 2 if second == "add" else 1
                self.assertEqual(asked[:openings + 2],
                                 ["SWAP2BOARD"] * openings + ["BOARD", "TURN"])

    def test_board_gives_the_stones_in_playing_order_with_their_owners(self):
        self.play(scripted("--log", "a", swap2="plain"), opening="swap2")
        lines = self.received("a")
        at = lines.index("BOARD")
        self.assertEqual(lines[at - 1:at + 5], ["INFO time_left 2147483647", "BOARD",
                                                "0,0,2", "2,0,1", "1,0,2", "DONE"])

    def test_auto_finds_each_dialect(self):
        games = self.play(scripted("--dialect", "owners", "--second", "stay"), scripted(),
                          opening="swap2", games=2)
        self.assertEqual([(game["assisted"], game["reason"]) for game in games],
                         [([], "move-limit")] * 2)

    def test_an_engine_without_swap2_is_assisted(self):
        for way in ("unknown", "silent", "exit", "as-board"):
            games = self.play(scripted("--no-swap2", way), opening="swap2", games=2, name=way)
            self.assertEqual([(game["assisted"], game["reason"]) for game in games],
                             [(["a"], "move-limit")] * 2, way)

    def test_an_assisted_opener_is_helped_with_its_last_choice(self):
        game, = self.play(scripted("--log", "a", swap2="assisted"), scripted("--second", "add"),
                          opening="swap2")
        self.assertEqual((game["assisted"], game["reason"]), (["a"], "move-limit"))
        self.assertNotIn("SWAP2BOARD", self.received("a"))

    def test_a_bad_opening_loses_and_the_opener_counts_as_black(self):
        for number, answer in enumerate(["7,7 7,7 8,8", "7,7 8,8", "SWAP"]):
            opener = scripted("--on", "move", f"say('{answer}'), handled()", swap2="plain")
            game, = self.play(opener, opening="swap2", name=number)
            self.assertEqual((game["black"], game["result"], game["reason"], game["moves"]),
                             ("a", "0-1", "illegal-move", []))


class Others(EngineCase):
    def test_two_points_in_swap_take_white_and_play_the_first(self):
        game, = self.play(scripted(), scripted("--second", "add"), opening="swap")
        self.assertEqual((game["white"], game["reason"]), ("b", "move-limit"))

    def test_pro_openings_are_drawn_once_for_each_pair(self):
        for opening, least in (("pro", 3), ("long-pro", 4)):
            games = self.play(opening=opening, games=4, name=opening)
            starts = [game["moves"][:3] for game in games]
            self.assertEqual([game["black"] for game in games], list("abab"))
            self.assertEqual((starts[0], starts[2]), (starts[1], starts[3]))
            for first, _, third in starts:
                distance = max(abs(ord(third[0]) - ord("h")), abs(int(third[1:]) - 8))
                self.assertEqual(first, "h8")
                self.assertGreaterEqual(distance, least)

    def test_renju_openings_are_drawn_once_for_each_pair(self):
        steps = {"rif": "place choose place propose keep",
                 "yamaguchi": "place name choose place propose keep",
                 "soosyrv-8": "place choose place name choose propose keep",
                 "taraguchi-10": "(place choose ){3}place (propose keep|choose place choose)"}
        for opening, pattern in steps.items():
            games = self.play(opening=opening, rule="renju", games=4, name=opening)
            for first, second in (games[:2], games[2:]):
                self.assertEqual(first["moves"][:5], second["moves"][:5])
                self.assertEqual(first["black"], second["white"])
            for game in games:
                self.assertEqual((game["moves"][0], game["reason"], sorted(game["assisted"])),
                                 ("h8", "move-limit", ["a", "b"]))
                taken = " ".join(step["action"] for step in game["decisions"])
                self.assertRegex(taken, f"^{pattern}$")
                self.check_fifths(game)

    def check_fifths(self, game):
        steps = {step["action"]: step for step in game["decisions"]}
        if "name" in steps:
            self.assertEqual(len(steps["propose"]["points"]), steps["name"]["number"])
        if "keep" in steps:
            self.assertIn(game["moves"][4], steps["propose"]["points"])
            self.assertEqual((steps["keep"]["player"], steps["keep"]["points"]),
                             (game["white"], game["moves"][4:5]))

    def test_each_book_line_is_played_twice_running(self):
        self.write("book.txt", "h8i9\nk5 k6 l7\n")
        games = self.play(opening=None, book="book.txt", games=6)
        self.assertEqual([game["black"] for game in games], list("ababab"))
        starts = [game["moves"][0] for game in games]
        self.assertEqual(starts[0::2], starts[1::2])
        self.assertEqual(sorted(starts[:4]), ["h8", "h8", "k5", "k5"])
        self.assertEqual({len(game["assisted"]) for game in games}, {0})


if __name__ == "__main__":
    harness.main()
