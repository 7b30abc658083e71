"""What the pages are told, so that none computes a schedule: boards, brackets and own results."""
import harness
from daemon_case import DaemonCase


def people(names):
    return "".join(f"[human {name}]\n" for name in names)


class Knockout(DaemonCase):
    def open(self, names):
        self.daemon = self.serve(self.cup(people(names), format="knockout", third_place="yes",
                                          best_of=1, on_paper="yes"))
        self.players = self.daemon.players()

    def results(self, name):
        return self.daemon.get("/api/me/results", self.players[name].token)

    def first_wins(self, *matches):
        for match in matches:
            self.daemon.ctl("score", "cup", str(match), "1", "0")

    def test_two_who_both_default_are_out_until_that_is_taken_back(self):
        def pairings():
            return self.query("SELECT first, second, winner FROM matches WHERE round > 1")

        def both_default(match):
            self.daemon.command("forfeit", tournament="cup", match=match, player="both")

        self.open("abcd")
        both_default(1)
        self.assertEqual(self.results("a")["out"], {"reason": "knocked-out", "match": 1})
        both_default(2)
        self.assertEqual((self.report()["state"], pairings()), ("finished", []))
        self.assertEqual([place["match"] for place in self.report()["bracket"]], [1, 2, None])
        self.daemon.command("reopen", tournament="cup", match=2)
        self.first_wins(2)
        self.assertEqual(pairings(), [("b", None, "b"), ("c", None, "c")])
        self.assertEqual([(row["name"], row["rank"]) for row in self.report()["standings"]],
                         [("b", 1), ("c", 2), ("a", 3), ("d", 3)])
        self.daemon.command("reopen", tournament="cup", match=1)
        self.first_wins(1)
        self.assertEqual(pairings(), [("a", "b", None), ("c", "d", None)])

    def test_boards_bracket_and_who_is_out(self):
        self.open("abcdef")
        status, report = self.daemon.command("status", tournament="cup"), self.report()
        for matches in status["rounds"][0]["matches"], report["matches"]:
            self.assertEqual([match["board"] for match in matches], [None, 1, None, 2])
        self.assertEqual(self.players["c"].me()["paper"]["board"], 2)
        self.assertEqual(status["bracket"], report["bracket"])
        self.assertEqual([tuple(place.values()) for place in status["bracket"]], [
            (1, 1, "quarter-final", [], 5, None), (2, 1, "quarter-final", [], 5, None),
            (3, 1, "quarter-final", [], 6, None), (4, 1, "quarter-final", [], 6, None),
            (5, 2, "semi-final", [1, 2], 7, 8), (6, 2, "semi-final", [3, 4], 7, 8),
            (7, 3, "final", [5, 6], None, None), (8, 3, "third-place", [5, 6], None, None)])
        self.first_wins(2, 4, 5)
        self.assertEqual(self.results("e")["out"], {"reason": "knocked-out", "match": 2})
        self.assertIsNone(self.results("d")["out"])  # he has the third place to play for
        self.assertEqual([(match["bye"], match["board"], match["outcome"], match["stage"])
                          for match in self.results("a")["matches"]],
                         [("allocated", None, None, "quarter-final"),
                          (None, 1, "won", "semi-final")])
        self.first_wins(6, 7, 8)
        self.assertEqual([name for name in "abcd" if self.results(name)["out"]], ["b", "d"])
        self.assertEqual(self.results("c")["standing"], self.report()["standings"][2])

    def test_three_players_have_no_match_for_third_place(self):
        self.open("abc")
        self.assertEqual([(place["stage"], place["loser_to"])
                          for place in self.report()["bracket"]],
                         [("semi-final", None), ("semi-final", None), ("final", None)])
        self.daemon.ctl("withdraw", "cup", "c")
        self.assertEqual(self.results("c")["out"]["reason"], "withdrawn")


class Draws(DaemonCase):
    def test_an_offer_that_is_declined_is_counted_for_its_sender(self):
        def declined(answer):
            return [player["draws_declined"] for player in answer["game"]["players"]]

        _, an, binh = self.begin()
        self.assertEqual(declined(binh.act("offer-draw")), [0, 0])
        self.assertEqual(declined(an.act("decline-draw")), [0, 1])
        binh.act("offer-draw")
        self.assertEqual(declined(an.place("h8")), [0, 2])


if __name__ == "__main__":
    harness.main()
