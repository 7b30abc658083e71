"""People at the tables: deadlines, clocks and lag, pauses, and one game at a time."""
import time

import harness
from daemon_case import DaemonCase, wait_for
from disk_case import DiskCase

FOUR = "".join(f"[human {name}]\n" for name in "abcd")


class Absence(DaemonCase):
    def test_whoever_is_not_ready_in_time_forfeits_the_match(self):
        daemon = self.serve(self.cup(FOUR, format="swiss", rounds=1, ready_time="2s"))
        a = daemon.players()["a"]
        self.assertIsNone(a.game()["ready_ms"])  # nobody is late while nobody is there
        self.assertGreater(a.act("ready")["game"]["ready_ms"], 0)
        wait_for(lambda: self.report()["state"] == "finished")
        self.assertEqual([(game["result"], game["reason"]) for game in self.export()],
                         [("1-0", "absent"), ("0-0", "absent")])
        self.assertEqual({row["name"]: row["points"] for row in self.report()["standings"]},
                         {"a": 1, "b": 0, "c": 0, "d": 0})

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


class Clocks(DaemonCase):
    def test_the_flag_falls_and_the_next_game_waits(self):
        _, an, _ = self.begin(move_time="300ms")
        wait_for(lambda: an.game()["game"] == 2)
        game, = self.export()
        self.assertEqual((game["result"], game["reason"]), ("0-1", "time"))
        self.assertEqual((an.game()["turn"], an.game()["actions"]), (None, ["ready"]))

    def test_lag_is_given_back_up_to_the_quota(self):
        _, an, binh = self.begin(game_time="60m")
        time.sleep(1)
        an.act("place", points=["a1"], think_ms=0)
        time.sleep(1)
        binh.place("b1")
        time.sleep(5)
        times = an.act("place", points=["a2"], think_ms=0)["game"]["times_ms"]
        self.assertLess(times[0], times[1] - 200)
        self.assertGreater(times[2], 500)  # the quota was 4 s at most

    def test_an_illegal_point_and_a_draw_offer_cost_only_time(self):
        _, an, binh = self.begin()
        time.sleep(0.5)
        refused = an.send(action="place", game=an.game()["id"], ply=0, points=["z26"])
        self.assertEqual(refused.status, 422)
        binh.act("offer-draw")
        time.sleep(0.5)
        game = an.place("h8")["game"]
        self.assertGreater(game["times_ms"][0], 600)
        self.assertNotIn("accept-draw", game["actions"])

    def test_added_time_moves_the_flag(self):
        daemon, an, _ = self.begin(move_time="4s")
        daemon.command("add-time", tournament="cup", player="An", time="10m")
        time.sleep(6.5)
        self.assertEqual(an.place("h8")["game"]["moves"], ["h8"])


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
        self.build_shim()
        daemon = self.serve(self.cup(), env=self.disk(sync_ms=400, mirror=True))
        an, binh = daemon.players().values()
        an.act("ready")
        binh.act("ready")
        for player, point in ((an, "h8"), (binh, "i9")):
            game = player.place(point)["game"]
            self.copy_synced(self.folder / "cut")
            self.assertIn(point, self.query("SELECT actions FROM game", db="cut/gomokud.db")[0][0])
            self.assertEqual(game["moves"][-1], point)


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
