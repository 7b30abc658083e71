"""A finished tournament is only rows, and after a restart all of it can still be reached."""
import harness
from command_case import CommandCase, humans
from daemon_case import Player
from disk_case import DiskCase
from harness import wait_for


class Ending(CommandCase, DiskCase):
    def test_it_stays_listed_while_its_end_is_stored(self):
        self.open(self.cup(best_of=1), env=self.disk(sync_ms=100))
        an, binh = self.daemon.players().values()
        an.act("ready")
        game = binh.act("ready")["game"]
        an.send_only(action="resign", game=game["id"])

        def is_stored():
            self.assertEqual(list(self.states()), ["cup"])
            return self.query("SELECT state FROM tournament") == [("finished",)]

        wait_for(is_stored)


class People(CommandCase):
    """A best of three, in which b lost a game and then forfeited."""

    def setUp(self):
        super().setUp()
        self.open()
        self.create("ab", best_of=3, on_paper=False)
        self.do("game", match=1, winner="a")
        self.do("forfeit", match=1, player="b")
        self.wait_until_finished()
        self.before = self.status()
        tokens = [player.token for player in self.daemon.players().values()]
        self.restart()
        self.a, self.b = (Player(self.daemon, token) for token in tokens)

    def play_game(self, number):
        """Which b wins."""
        for player in self.a, self.b:
            wait_for(lambda: player.game()["game"] == number)
            player.act("ready")
        self.a.act("resign")

    def test_it_is_listed_and_shown_as_before(self):
        listed, = self.status(None)["tournaments"]
        self.assertEqual(listed, {key: self.before[key] for key in listed})
        address = dict.fromkeys(["base_url", "warning", "warning_sentence"])
        self.assertEqual({**self.status(), **address}, {**self.before, **address})
        self.assertEqual([(row["tournament"], row["state"], row["games"])
                          for row in self.daemon.get("/api/tournaments")], [("cup", "finished", 1)])
        self.assertEqual(self.daemon.get("/api/tournaments/cup"), self.report())

    def test_its_links_work_and_can_be_renewed(self):
        me = self.a.me()
        self.assertEqual([me[key] for key in ("name", "tournament", "state", "game")],
                         ["a", "cup", "finished", None])
        self.assertEqual(self.daemon.players()["b"].token, self.b.token)
        renewed = self.do("renew", player="b")["url"].partition("#")[2]
        self.assertEqual([self.daemon.request("GET", "/api/me", token).status
                          for token in (self.b.token, renewed)], [401, 200])

    def test_looking_at_it_writes_nothing_and_it_cannot_be_started(self):
        before = self.dump()
        self.status()
        self.a.me()
        self.do("links")
        for command in "start", "resume", "pause":
            self.refuse(command)
        self.assertEqual(self.dump(), before)

    def test_a_correction_may_leave_it_finished(self):
        self.do("correct", match=1, game=1, winner="b", reason="misheard")
        self.assertEqual((self.states(), self.match(1)["wins"]), ({"cup": "finished"}, [0, 1]))
        self.assertEqual(self.daemon.get("/api/tournaments/cup")["matches"][0]["score"], [0, 1])

    def test_reopened_it_plays_on_to_another_end(self):
        self.do("reopen", match=1)
        self.assertEqual(self.states(), {"cup": "running"})
        self.play_game(2)
        self.play_game(3)
        self.wait_until_finished()
        self.assertEqual(self.points(), {"a": 0, "b": 1})
        self.do("annul", match=1, game=3)
        self.assertEqual(self.a.game()["game"], 3)

    def test_reopened_it_outlasts_another_restart(self):
        self.do("reopen", match=1)
        self.a, self.b = self.restart().players().values()
        self.play_game(2)
        self.assertEqual(self.match(1)["wins"], [1, 1])

    def test_commands_that_come_together_are_all_done(self):
        pending = [self.send_only("check-in", player=name) for name in "ab"]
        pending += [self.send_only("status"), self.send_only("reopen", match=1)]
        self.assertEqual([each.getresponse().status for each in pending], [200] * 4)
        self.assertEqual([entry["checked_in"] for entry in self.entries().values()], [True, True])
        self.assertEqual(self.states(), {"cup": "running"})


class FromFiles(CommandCase):
    def test_an_annulled_game_of_engines_is_played_again(self):
        self.engine("events/bot")
        self.cup("[engines]\ncommand = ./bot\n[engine a]\n[engine b]\n", file="events/cup.ini",
                 best_of=1, move_limit=4)
        self.open("events")
        self.wait_until_finished()
        void, = self.export()
        launches = self.launches("events/bot")
        self.restart()
        self.assertEqual(self.launches("events/bot"), launches)
        self.do("annul", match=1, game=1)
        game, = wait_for(self.export)
        self.assertEqual((game["reason"], game["id"] > void["id"]), ("move-limit", True))
        self.wait_until_finished()

    def test_more_rounds_in_its_file_reopen_it(self):
        swiss = {"format": "swiss", "best_of": 1, "on_paper": "yes"}
        self.open(self.cup(humans("abcd"), rounds=1, **swiss))
        self.win_round(1)
        self.restart("cup.ini")
        self.assertEqual(self.states(), {"cup": "finished"})
        self.cup(humans("abcd"), rounds=2, **swiss)
        self.daemon.reload()
        self.win_round(2)
        self.wait_until_finished()
        self.assertEqual(self.report()["games"], 4)


if __name__ == "__main__":
    harness.main()
