"""Under `serve`, an engine whose file is gone or replaced holds up only its own games."""
import harness
from command_case import CommandCase, humans
from harness import wait_for

LEAGUE = {"format": "round-robin", "best_of": 1, "move_limit": 4}


class LeagueCase(CommandCase):
    def open_matches(self):
        return [match["players"] for match in self.matches() if not match["over"]]

    def only_bots_matches_are_open(self):
        return all("bot" in players for players in self.open_matches())

    def assert_bot_waits(self):
        """It has lost nothing, and it alone is in trouble."""
        self.assertEqual(len(self.open_matches()), 3)
        self.assertEqual([game for game in self.export()
                          if "bot" in (game["black"], game["white"])], [])
        wait_for(lambda: self.entries()["bot"].get("trouble"))
        self.assertEqual([(name, entry["status"]) for name, entry in self.entries().items()
                          if entry.get("trouble")], [("bot", "active")])
        trouble = self.entries()["bot"]["trouble"]
        self.assertFalse(trouble.startswith("bot:"), trouble)
        self.assertIn("\n  bot: ", self.daemon.ctl("status", "cup"))


class AmongPeople(LeagueCase):
    def lose_engine_and_restart(self, *words):
        self.engine("events/bot")
        self.cup("[engine bot]\ncommand = ./bot\n" + humans("abc"), file="events/cup.ini", **LEAGUE)
        tokens = [player.token for player in self.open("events").players().values()]
        self.daemon.stop()
        (self.folder / "events/bot").unlink()
        self.open(*words)
        self.assertEqual([self.daemon.request("GET", "/api/me", token).status for token in tokens],
                         [200] * 3)

    def play_out(self, is_done):
        """Whoever has a game gets ready, and resigns once it has begun."""
        players = self.daemon.players().values()

        def step():
            for player in players:
                if game := player.me()["game"]:
                    player.send(action="resign" if game["started"] else "ready", game=game["id"])
            return is_done()

        wait_for(step)

    def assert_people_play_on(self):
        self.play_out(self.only_bots_matches_are_open)
        self.assert_bot_waits()

    def test_the_people_play_on_and_the_engine_can_be_withdrawn(self):
        self.lose_engine_and_restart()
        self.assert_people_play_on()
        self.do("withdraw", player="bot")
        self.wait_until_finished()

    def test_with_its_folder_served_and_until_the_file_is_back(self):
        self.lose_engine_and_restart("events")
        self.assert_people_play_on()
        self.engine("events/bot")
        self.restart("events")
        self.play_out(lambda: not self.open_matches())
        self.assertEqual([game["reason"] for game in self.export()], ["resignation"] * 6)

    def test_with_its_file_named(self):
        self.lose_engine_and_restart("events/cup.ini")
        self.assert_people_play_on()


class AmongEngines(LeagueCase):
    def setUp(self):
        super().setUp()
        names = ["bot", "a", "b", "c"]
        self.file, *_ = [self.engine(name) for name in names]
        self.open().ctl("add", self.cup(
            "".join(f"[engine {name}]\ncommand = ./{name}\n" for name in names), **LEAGUE))

    def replace(self):
        text = self.file.read_text()
        self.file.unlink()
        self.write("bot", text + "# another build\n").chmod(0o755)

    def assert_others_play(self):
        self.do("start")
        wait_for(self.only_bots_matches_are_open)
        self.assert_bot_waits()

    def test_replaced_under_the_daemon_and_then_accepted(self):
        self.replace()
        self.assert_others_play()
        self.restart("cup.ini", "--accept-changes")
        self.wait_until_finished()
        self.assertEqual([game["reason"] for game in self.export()], ["move-limit"] * 6)

    def test_deleted_under_the_daemon(self):
        self.file.unlink()
        self.assert_others_play()

    def test_replaced_between_two_daemons(self):
        self.daemon.stop()
        self.replace()
        self.open()
        self.assert_others_play()

    def test_no_longer_a_program(self):
        self.daemon.stop()
        self.file.chmod(0o644)
        self.open()
        self.assert_others_play()


if __name__ == "__main__":
    harness.main()
