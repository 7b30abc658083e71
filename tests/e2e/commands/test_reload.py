"""Settings change while games are played, and a game keeps those that it began with."""
import shutil

import harness
from command_case import CommandCase, humans
from engine_case import on, scripted, section
from harness import wait_for

LEAGUE = {"format": "round-robin", "best_of": 3}


class People(CommandCase):
    def begin_game(self, players=humans("ab"), **settings):
        self.open(self.cup(players, **settings))
        self.a, self.b = (self.daemon.players()[name] for name in self.match(1)["players"])
        self.a.act("ready")
        self.b.act("ready")
        return self.a.place("h8")["game"]

    def next_game(self):
        self.a.act("resign")
        return wait_for(lambda: (game := self.a.game())["game"] == 2 and game)

    def test_a_club_a_rating_and_a_late_player_are_taken_during_a_game(self):
        before = self.begin_game(humans("abcd"), **LEAGUE)
        self.cup(humans("abcde", a="club = Huế", d="rating = 1800"), **LEAGUE)
        self.daemon.reload()
        entries = self.entries()
        self.assertEqual((list(entries), entries["a"]["club"], entries["d"]["rating"]),
                         (list("abcde"), "Huế", 1800))
        self.assertEqual(sum("e" in match["players"] for match in self.matches()), 4)
        self.assertEqual(self.daemon.players()["e"].me()["name"], "e")
        game = self.b.place("i9")["game"]
        self.assertEqual((game["id"], game["moves"]), (before["id"], ["h8", "i9"]))

    def test_a_change_to_accept_is_logged_at_each_reload_until_it_is_accepted(self):
        self.begin_game()
        self.cup(humans("ab"), size=17, move_time="20m")
        before = self.dump()
        for _ in range(2):
            logged = self.daemon.reload()
            for word in "size", "move_time", "--accept-changes":
                self.assertIn(word, logged)
        self.assertEqual(self.dump(), before)
        game = self.next_game()
        self.assertEqual((game["size"], game["players"][0]["turn_ms"]), (15, 600_000))
        self.daemon.stop()
        self.gomokud("serve", "cup.ini", "--listen", "127.0.0.1:0", status=2)
        self.open("cup.ini", "--accept-changes")
        self.assertEqual(self.status()["size"], 17)

    def test_a_harmless_change_does_not_carry_another_in_with_it(self):
        self.begin_game()
        self.cup(humans("ab", a="club = Huế"), size=17)
        self.assertIn("size", self.daemon.reload())
        self.assertEqual(self.status()["size"], 15)
        self.restart("cup.ini", "--accept-changes")
        self.assertEqual((self.status()["size"], self.entries()["a"]["club"]), (17, "Huế"))

    def test_a_game_keeps_its_board_and_clock_through_an_accepted_change(self):
        self.begin_game()
        self.cup(humans("ab"), size=17, move_time="20m")
        self.a, self.b = self.restart("cup.ini", "--accept-changes").players().values()
        self.a.act("ready")
        game = self.b.act("ready")["game"]
        self.assertEqual((game["moves"], game["size"], game["players"][0]["turn_ms"]),
                         (["h8"], 15, 600_000))
        game = self.next_game()
        self.assertEqual((game["size"], game["players"][0]["turn_ms"]), (17, 1_200_000))


class Engines(CommandCase):
    """Engine a waits for the gate at its second move, which the trial of engines never reaches."""

    def setUp(self):
        super().setUp()
        self.engine_folder = self.folder / "engine"
        self.engine_folder.mkdir()
        shutil.copy(harness.ROOT / "tests/e2e/scripted.py", self.engine_folder)
        self.engine("b")

    def write_cup(self, games, concurrency=1, **keys):
        gated = on("move2", """
            open(f'waiting-{os.getpid()}', 'w').close()
            while not os.path.exists('gate'): time.sleep(0.01)""")
        talks = on("move", "say('MESSAGE thinking')")
        return self.cup(section("engine a", scripted(*gated, *talks, **keys))
                        + "[engine b]\ncommand = ./b\n", best_of=None, games=games,
                        concurrency=concurrency, move_limit=6)

    def wait_for_games(self, count):
        wait_for(lambda: len(list(self.engine_folder.glob("waiting-*"))) >= count)

    def finish(self, games):
        """No game may have been begun twice."""
        (self.engine_folder / "gate").touch()
        self.wait_until_finished()
        self.assertEqual([game["reason"] for game in self.export()], ["move-limit"] * games)
        self.assertEqual(len(list(self.engine_folder.glob("waiting-*"))), games)

    def test_more_tables_are_used_at_once(self):
        self.open(self.write_cup(games=3))
        self.wait_for_games(1)
        self.write_cup(games=3, concurrency=3)
        self.daemon.reload()
        self.wait_for_games(3)
        self.finish(games=3)

    def test_fewer_tables_drop_no_game(self):
        self.open(self.write_cup(games=2, concurrency=2))
        self.wait_for_games(2)
        self.write_cup(games=3, concurrency=1)
        self.daemon.reload()
        self.assertEqual(self.match(1)["fixed_games"], 3)
        self.finish(games=3)

    def test_a_setting_holds_from_the_next_game(self):
        self.open(self.write_cup(games=2))
        self.wait_for_games(1)
        self.write_cup(games=2, messages="yes")
        self.daemon.reload()
        self.finish(games=2)
        self.assertEqual(self.query("SELECT game, count(message) FROM moves GROUP BY game"),
                         [(1, 0), (2, 3)])


if __name__ == "__main__":
    harness.main()
