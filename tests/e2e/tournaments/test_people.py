"""People at the tables: deadlines, clocks and lag, pauses, and one game at a time."""
import json
import select
import time

import harness
from daemon_case import DaemonCase
from disk_case import DiskCase
from harness import wait_for

FOUR = "".join(f"[human {name}]\n" for name in "abcd")


def longer_turns(first_seconds):
    """For each try: how long a player is to think, and a point each for him and his opponent. A
    stall of the machine is forgiven, so it may take a longer turn to be charged enough."""
    return [(first_seconds * 2 ** n, f"a{2 * n + 1}", f"c{2 * n + 1}") for n in range(7)]


class Absence(DaemonCase):
    def test_nobody_is_late_while_nobody_is_there(self):
        an = self.serve(self.cup()).players()["An"]
        self.assertIsNone(an.game()["ready_ms"])
        self.assertGreater(an.act("ready")["game"]["ready_ms"], 0)

    def test_an_engine_counts_as_ready_once_somebody_has_come(self):
        field = f"[human An]\n[engine e]\ncommand = {harness.SPARRING}\n"
        an = self.serve(self.cup(field)).players()["An"]
        self.assertIsNone(an.game()["ready_ms"])
        an.act("ready")
        an.act("resign")
        self.assertGreater(an.game()["ready_ms"], 0)

    def test_a_person_sees_an_engines_scores_only_after_the_game(self):
        field = f"[engine e]\ncommand = {harness.SPARRING}\n[human An]\n"
        an = self.serve(self.cup(field, resign_moves=1, resign_score=0, resign_agreed="no",
                                 draw_moves=1, draw_score=30000)).players()["An"]
        an.act("ready")
        wait_for(lambda: an.game()["moves"])
        self.assertEqual((an.game()["scores"], an.game().get("depths")), ([None], None))
        an.act("resign")
        game = self.export()[0]
        self.assertEqual((game["reason"], type(game["scores"][0])), ("resignation", int))

    def test_whoever_is_not_ready_in_time_forfeits_the_match(self):
        daemon = self.serve(self.cup(FOUR, format="swiss", rounds=1, ready_time="100ms"))
        players = daemon.players()
        players["a"].act("ready")
        wait_for(self.export)
        tea_drinker = next(players[name] for name in "bcd" if players[name].me()["game"])
        self.assertIsNone(tea_drinker.game()["ready_ms"])
        tea_drinker.act("ready")
        wait_for(lambda: self.report()["state"] == "finished")
        self.assertEqual([game["reason"] for game in self.export()], ["absent"] * 2)
        self.assertEqual({row["name"] for row in self.report()["standings"] if row["points"]},
                         {"a", tea_drinker.me()["name"]})

    def test_a_latecomer_is_let_back_into_a_match_of_one_game(self):
        daemon = self.serve(self.cup(best_of=1, ready_time="300ms"))
        daemon.players()["An"].act("ready")
        wait_for(lambda: self.report()["state"] == "finished")
        daemon.stop()
        daemon = self.serve()  # no deadline runs until somebody is ready again
        daemon.ctl("reopen", "1")
        self.assertEqual(self.export(), [])
        game = daemon.players()["Bình"].game()
        self.assertEqual((game["game"], game["actions"]), (1, ["ready"]))


class Annulment(DaemonCase):
    def test_a_game_that_nobody_has_begun_gives_way(self):
        daemon, an, binh = self.begin()
        void = an.game()["id"]
        an.act("resign")
        wait_for(lambda: binh.game()["game"] == 2)
        binh.act("ready")
        daemon.ctl("annul", "1", "1")
        for number in 1, 2:
            for player in an, binh:
                wait_for(lambda: player.game()["game"] == number)
                player.act("ready")
            wait_for(lambda: an.game()["started"])
            an.act("resign")
        self.assertEqual([game["game"] for game in self.export()], [1, 2])
        self.assertEqual(daemon.request("GET", f"/api/games/{void}")[0], 404)

    def test_an_earlier_game_is_played_again_after_the_one_under_way(self):
        daemon, an, binh = self.begin()
        an.act("resign")
        for player in an, binh:
            wait_for(lambda: player.game()["game"] == 2)
            player.act("ready")
        binh.place("h8")
        daemon.ctl("annul", "1", "1")
        self.assertEqual((an.game()["moves"], an.game()["standing"]["score"]), (["h8"], [0, 0]))
        binh.act("resign")
        wait_for(lambda: an.game()["game"] == 1)
        self.assertEqual([(game["game"], game["moves"]) for game in self.export()], [(2, ["h8"])])

    def sit_down(self, number, *players):
        for player in players:
            wait_for(lambda: player.game()["game"] == number)
            player.act("ready")
        wait_for(lambda: players[0].game()["started"])

    def test_a_game_that_is_played_again_may_decide_the_match_earlier(self):
        daemon, an, binh = self.begin(best_of=3)
        for winner in "An", "Bình", "An":
            daemon.ctl("game", "1", winner)
        daemon.ctl("annul", "1", "1")
        self.sit_down(1, an, binh)
        an.act("resign")
        self.assertEqual([game["game"] for game in self.export()], [1, 2])
        self.assertEqual(self.report()["matches"][0]["score"], [0, 2])
        wait_for(lambda: "Game 3 of match 1 no longer counts" in daemon.log())
        self.assertEqual(self.undo(daemon), 409)

    def test_it_may_leave_no_need_for_a_game_that_was_in_progress(self):
        daemon, an, binh = self.begin()
        for winner in "An", "Bình":
            daemon.ctl("game", "1", winner)
        self.sit_down(3, an, binh)
        an.place("h8")
        daemon.ctl("pause")
        daemon.ctl("annul", "1", "1")
        daemon.ctl("resume")
        self.sit_down(1, an, binh)
        an.act("resign")
        wait_for(lambda: "Game 3 of match 1 no longer counts" in daemon.log())

    def test_an_absence_from_it_can_be_forgiven(self):
        daemon = self.serve(self.cup(best_of=5, ready_time="100ms"))
        for winner in "An", "Bình":
            daemon.ctl("game", "1", winner)
        daemon.ctl("annul", "1", "1")
        an = daemon.players()["An"]
        wait_for(lambda: an.game()["game"] == 1)
        an.act("ready")
        wait_for(lambda: self.report()["state"] == "finished")
        daemon.ctl("reopen", "1")
        self.assertEqual([game["game"] for game in self.export()], [2])

    def undo(self, daemon):
        return daemon.request("POST", "/api/commands", daemon.organiser(),
                              {"command": "undo", "tournament": "cup"}).status

    def test_undo_stops_no_game_in_which_people_have_moved_since(self):
        daemon, an, binh = self.begin()
        an.place("h8")
        daemon.ctl("forfeit", "1", "An")
        daemon.ctl("reopen", "1")
        self.sit_down(1, an, binh)
        binh.place("h9")
        self.assertEqual(self.undo(daemon), 409)
        self.assertEqual(an.game()["moves"], ["h8", "h9"])

    def test_moves_do_not_bar_an_undo_that_lets_their_game_go_on(self):
        daemon, an, binh = self.begin()
        daemon.ctl("game", "1", "An")
        self.sit_down(2, an, binh)
        binh.place("h8")
        daemon.ctl("correct", "1", "1", "Bình", "misread")
        an.place("h9")
        self.assertEqual(self.undo(daemon), 200)
        self.assertEqual((an.game()["moves"], an.game()["standing"]["score"]),
                         (["h8", "h9"], [1, 0]))


class Clocks(DaemonCase):
    def test_the_flag_falls_and_the_next_game_waits(self):
        _, an, _ = self.begin(move_time="300ms")
        wait_for(lambda: an.game()["game"] == 2)
        game, = self.export()
        self.assertEqual((game["result"], game["reason"]), ("0-1", "time"))
        self.assertEqual((an.game()["turn"], an.game()["actions"]), (None, ["ready"]))

    def test_lag_is_given_back_up_to_the_quota(self):
        """A game_time of 1 s starts with a quota of 462 ms, and adds 154 ms to it at each move."""
        daemon, binh, an = self.begin(players="[human Bình]\n[human An]\ngame_time = 1s\n")
        daemon.command("add-time", tournament="cup", player="An", time="599s")
        for seconds, mine, theirs in longer_turns(0.6):
            began = time.monotonic()
            binh.place(theirs)
            time.sleep(seconds)
            charged = an.act("place", points=[mine], think_ms=0)["game"]["times_ms"][-1]
            self.assertLess(charged, 1000 * (time.monotonic() - began) - 150)
            if charged > 0:
                return
        self.fail("all of the lag was given back")

    def test_an_illegal_point_and_a_draw_offer_cost_only_time(self):
        _, an, binh = self.begin()
        for seconds, mine, theirs in longer_turns(0.2):
            time.sleep(seconds)
            game = an.game()
            refused = an.send(action="place", game=game["id"], ply=len(game["moves"]),
                              points=["z26"])
            self.assertEqual(refused.status, 422)
            binh.act("offer-draw")
            game = an.place(mine)["game"]
            self.assertNotIn("accept-draw", game["actions"])
            if game["times_ms"][-1] > 1000 * seconds / 2:
                return
            binh.place(theirs)
        self.fail("the clock started again")

    def test_added_time_moves_the_flag(self):
        """Without it the flag would fall at 300 ms and a quota of 594 ms. If it has fallen before
        the time is added, as on a busy machine, the next game serves."""
        daemon = self.serve(self.cup(best_of=999, move_time="300ms"))
        players, organiser = daemon.players(), daemon.organiser()

        def add_time():
            for player in players.values():
                game = player.game()
                player.send(action="ready", game=game["id"])
            request = {"command": "add-time", "player": game["opener"], "time": "10m"}
            return (daemon.request("POST", "/api/commands", organiser, request).status == 200
                    and players[game["opener"]])

        opener = wait_for(add_time)
        time.sleep(1.1)
        self.assertEqual(opener.place("h8")["game"]["moves"], ["h8"])


class Pauses(DaemonCase):
    def test_a_paused_game_is_kept_and_stays_paused_through_a_restart(self):
        daemon = self.serve()
        daemon.command("create", name="night", people="An\nBình", settings={"opening": "standard"})
        daemon.command("start", tournament="night")
        for player in daemon.players().values():
            player.act("ready")
        daemon.players()["An"].place("j10")
        daemon.command("pause", tournament="night")
        daemon.stop()
        daemon = self.serve()
        an, binh = daemon.players().values()
        self.assertEqual((an.me()["state"], an.me()["game"]), ("paused", None))
        daemon.command("resume", tournament="night")
        an.act("ready")
        game = binh.act("ready")["game"]
        self.assertEqual((game["moves"], game["turn"]), (["j10"], "Bình"))

    def test_the_running_turn_keeps_its_clock(self):
        def left(game):
            return game["players"][1]["turn_ms"]

        def think(player):
            before = left(player.game())
            return wait_for(lambda: (now := left(player.game())) < before - 60 and now)

        daemon, an, binh = self.begin()
        an.place("h8")
        think(binh)
        daemon.ctl("pause", "cup")
        paused, = daemon.get("/api/tournaments/cup/paused")
        self.assertEqual((paused["moves"], paused["paused"], paused["turn"], paused["board"]),
                         (["h8"], True, "Bình", 1))
        self.assertLess(left(paused), 600000)
        daemon.kill()
        daemon = self.serve()
        daemon.ctl("resume", "cup")
        an, binh = daemon.players().values()
        self.assertEqual(left(an.act("ready")["game"]), left(paused))
        self.assertLessEqual(left(binh.act("ready")["game"]), left(paused))
        wait_for(lambda: left(binh.game()) < left(paused) - 200)
        daemon.stop()
        an, binh = self.serve().players().values()
        kept = left(an.act("ready")["game"])
        self.assertLess(kept, left(paused))
        binh.act("ready")
        game = binh.act("place", points=["h9"], think_ms=0)["game"]
        self.assertGreaterEqual(game["times_ms"][1], 600000 - kept)
        self.assertEqual(left(game), 600000)
        self.assertEqual(self.query("SELECT turn_spent_ms FROM game"), [(0,)])

    def test_a_turn_that_was_used_up_before_the_pause_is_lost(self):
        daemon, an, binh = self.begin(best_of=1)
        daemon.stop()
        self.query("UPDATE game SET turn_spent_ms = 600000")
        for player in self.serve().players().values():
            player.act("ready")
        game, = wait_for(self.export)
        self.assertEqual((game["result"], game["reason"]), ("0-1", "time"))

    def test_a_kill_between_the_last_move_and_the_result_loses_nothing(self):
        daemon, an, binh = self.begin()
        for row in range(1, 5):
            an.place(f"a{row}")
            binh.place(f"b{row}")
        daemon.kill()
        self.query("UPDATE game SET actions = json_insert(actions, '$[#]', json('[0,5,\"a5\"]'))")
        self.serve("cup.ini")
        wait_for(self.export)
        self.assertEqual([(game["result"], game["reason"]) for game in self.export()],
                         [("1-0", "five")])


class SlowDisk(DaemonCase, DiskCase):
    def test_a_move_is_synced_before_it_is_acknowledged(self):
        daemon = self.serve(self.cup(), env=self.disk(gated=True, mirror=True))
        an, binh = daemon.players().values()
        an.act("ready")
        game = binh.act("ready")["game"]
        hold = self.folder / "hold"
        self.addCleanup(hold.unlink, missing_ok=True)
        hold.touch()
        connection = an.send_only(action="place", game=game["id"], ply=0, points=["h8"])
        wait_for((self.folder / "held").exists)
        daemon.get("/")  # by now an early answer would have been sent
        self.assertEqual(select.select([connection.sock], [], [], 0)[0], [])
        hold.unlink()
        self.assertEqual(json.load(connection.getresponse())["game"]["moves"], ["h8"])
        self.copy_synced(self.folder / "cut")
        self.assertIn("h8", self.query("SELECT actions FROM game", db="cut/gomokud.db")[0][0])


class Seating(DaemonCase):
    def test_a_person_plays_one_match_at_a_time_and_waits_only_for_the_next_opponent(self):
        daemon = self.serve(self.cup(FOUR, format="round-robin", best_of=1))
        a, b, c, d = daemon.players().values()
        self.assertEqual([player.game()["match"] for player in (a, d, b, c)], [1, 1, 2, 2])
        for player in (a, b, c, d):
            player.act("ready")
        self.assertIsNone(a.act("resign")["game"])
        self.assertEqual(b.act("resign")["game"]["round"], 2)
        self.assertEqual(a.game()["id"], b.game()["id"])


if __name__ == "__main__":
    harness.main()
