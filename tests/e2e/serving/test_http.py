"""The routes of a real daemon, and people's games played through them."""
import json
import time
from urllib.parse import quote

import harness
from daemon_case import Daemon, DaemonCase
from engine_case import section, sparring
from harness import wait_for

ENGINES = section("engine a", sparring(1)) + section("engine b", sparring(1, seed=2))


def win_as_black(black, white):
    for column in "abcd":
        black.place(f"{column}1")
        white.place(f"{column}9")
    return black.place("e1")


class Routes(DaemonCase):
    def test_every_route_against_every_role(self):
        daemon, an, _ = self.begin()
        game = an.game()["id"]
        forged = ("B" if an.token[0] == "A" else "A") + an.token[1:]
        tokens = [None, forged, an.token, daemon.organiser()]
        routes = [("GET", path, None, [200] * 4) for path in (
            "/report/board.js", "/api/tournaments", "/api/tournaments/cup",
            "/api/tournaments/cup/games?match=1", "/api/tournaments/cup/report.html",
            f"/api/games/{game}")]
        routes += [("HEAD", "/api/events", None, [200] * 4),
                   ("GET", "/api/me", None, [401, 401, 200, 403]),
                   ("POST", "/api/me", {"action": "offer-draw", "game": game, "ply": 0},
                    [401, 401, 200, 403]),
                   ("POST", "/api/commands", {"command": "status"}, [401, 401, 403, 200]),
                   ("POST", "/api/commands", {"command": "add", "file": "cup.ini"},
                    [401, 401, 403, 403]),
                   ("GET", "/api/commands", None, [405] * 4),
                   ("DELETE", "/api/me", None, [405] * 4),
                   ("POST", "/api/tournaments", None, [405] * 4),
                   ("GET", "/api/nothing", None, [404] * 4)]
        for method, path, body, statuses in routes:
            for role, (token, status) in enumerate(zip(tokens, statuses)):
                with self.subTest(method=method, path=path, role=role):
                    answer = daemon.request(method, path, token, body)
                    self.assertEqual(answer.status, status, answer.body)
                    self.assertEqual(answer.headers["X-Content-Type-Options"], "nosniff")
                    self.assertEqual(answer.headers["Referrer-Policy"], "no-referrer")
                    self.assertIn("frame-ancestors 'none'",
                                  answer.headers["Content-Security-Policy"])
                    if path.startswith("/api"):
                        self.assertEqual(answer.headers["Cache-Control"], "no-store")
                    if status != 200:
                        self.assertEqual(list(answer.body)[:3], ["error", "code", "args"])

    def test_each_embedded_file_is_served_with_its_type_and_tag(self):
        daemon = self.serve()
        types = {".html": "text/html", ".js": "text/javascript", ".css": "text/css",
                 ".svg": "image/svg+xml", ".json": "application/json"}
        pages = harness.ROOT / "daemon/web/page"
        paths = {f"/page/{file.relative_to(pages)}": file for file in pages.rglob("*.*")}
        paths.update({path: pages / name for path, name in (
            ("/", "index.html"), ("/play", "play.html"), ("/organise", "organise.html"))})
        paths.update({f"/report/{name}": harness.ROOT / "daemon/report/page" / name
                      for name in ("board.js", "board.css", "theme.css")})
        for path, file in paths.items():
            with self.subTest(path):
                answer = daemon.request("GET", path)
                self.assertEqual(int(answer.headers["Content-Length"]), file.stat().st_size)
                self.assertEqual(answer.headers.get_content_type(), types[file.suffix])
                self.assertNotIn("unsafe", answer.headers["Content-Security-Policy"])
                again = daemon.request("GET", path, **{"If-None-Match": answer.headers["ETag"]})
                self.assertEqual((again.status, again.body), (304, b""))

    def test_what_is_not_there_or_malformed(self):
        daemon = self.serve(self.cup())
        for path, status in {
            "/page/../gomokud.db.key": 404, "/page/%2e%2e%2fcup.ini": 404, "/page/": 404,
            "/api/tournaments/other": 404, "/api/tournaments/cup%00": 400,
            "/api/tournaments/%ff": 400, "/api/tournaments/cup/games": 400,
            "/api/tournaments/cup/games?match=-1": 400, "/api/tournaments/cup/games?match=2": 404,
            "/api/games/99": 404, "/api/games/x": 404, "/api/games/" + "9" * 30: 404,
            "/api/events?tournament=%ff": 400,
        }.items():
            with self.subTest(path):
                answer = daemon.request("GET", path)
                self.assertEqual(answer.status, status)
                self.assertNotIn("gomokud.db", answer.body["error"])

    def test_a_name_may_hold_anything(self):
        name = "Cúp 1/2 + 50% ?x/games"
        daemon = self.serve(self.cup(name=name))
        path = "/api/tournaments/" + quote(name, safe="")
        self.assertEqual(daemon.get(path)["tournament"], name)
        self.assertEqual(daemon.get(path + "/games?match=1"), [])
        daemon.players()["An"].game()
        self.assertEqual([game["tournament"] for game in daemon.events(name).until("live")], [name])
        self.assertEqual(daemon.events("other").until("live"), [])

    def test_a_tournament_that_run_played_is_listed_and_reported(self):
        self.gomokud("run", self.cup(ENGINES, best_of=None, games=3, move_limit=10))
        daemon = self.serve()
        self.assertEqual(daemon.get("/api/tournaments"), [
            {"tournament": "cup", "state": "finished", "format": "match", "rule": "freestyle",
             "size": 15, "players": 2, "games": 3}])
        self.assertEqual(daemon.get("/api/tournaments/cup"), self.report())
        games = self.export()
        self.assertEqual(daemon.get("/api/tournaments/cup/games?match=1"), games)
        self.assertEqual(daemon.get("/api/tournaments/cup/games?match=1&from=3"), games[2:])
        self.assertEqual(daemon.get(f"/api/games/{games[1]['id']}"), games[1])
        daemon.command("create", name="new", people="An\nChi")
        self.assertEqual([each["tournament"] for each in daemon.get("/api/tournaments")],
                         ["cup", "new"])


class Playing(DaemonCase):
    def test_a_whole_match_between_two_people(self):
        daemon = self.serve(self.cup(stake=2))
        an, binh = daemon.players().values()
        game = an.game()
        self.assertEqual((game["turn"], game["started"], game["actions"]), (None, False, ["ready"]))
        events = daemon.events()
        self.assertEqual([live["id"] for live in events.until("live")], [game["id"]])
        self.assertEqual(daemon.get("/api/tournaments/cup")["games"], 0)
        self.assertEqual(an.act("ready")["game"]["actions"], [])
        self.assertEqual(binh.act("ready")["game"]["actions"], ["offer-draw", "resign"])
        self.assertEqual(an.game()["actions"], ["place", "offer-draw", "resign"])

        after = win_as_black(an, binh)
        self.assertEqual((after["previous"], after["game"]["game"]), (game["id"], 2))
        standing = after["game"]["standing"]
        self.assertEqual((standing["score"], standing["gain"]), ([1, 0], [2, -2]))
        self.assertEqual(daemon.get("/api/tournaments/cup")["games"], 1)
        self.assertEqual(events.until("game", lambda live: live["moves"])["moves"], ["a1"])
        record = events.until("result")
        self.assertEqual((record["result"], record["reason"]), ("1-0", "five"))
        self.assertEqual(daemon.get(f"/api/games/{game['id']}"), record)

        an.act("ready"), binh.act("ready")
        binh.act("offer-draw")
        self.assertEqual(an.game()["actions"],
                         ["offer-draw", "accept-draw", "decline-draw", "resign"])
        an.act("accept-draw")
        an.act("ready"), binh.act("ready")
        self.assertIsNone(binh.act("resign")["game"])
        events.until("tournament", lambda data: data["state"] == "finished")
        report = daemon.get("/api/tournaments/cup")
        self.assertEqual((report["state"], report["matches"][0]["score"]), ("finished", [2.5, 0.5]))
        self.assertEqual([record["reason"] for record in self.export()],
                         ["five", "agreement", "resignation"])

    def test_a_match_against_an_engine(self):
        daemon = self.serve(self.cup("[human An]\n" + section("engine b", sparring(2))))
        (an,) = daemon.players().values()
        while (me := an.me())["state"] != "finished":
            game = me["game"] or {"actions": []}
            if "ready" in game["actions"]:
                an.act("ready")
            elif "place" in game["actions"]:
                an.place(next(point for row in range(1, 16, 2) for column in "acegikmo"
                              if (point := f"{column}{row}") not in game["moves"]))
            else:
                time.sleep(0.01)
        self.assertEqual([game["reason"] for game in self.export()], ["five", "five"])
        self.assertEqual(self.report()["matches"][0]["winner"], "b")

    def test_refusals_change_nothing(self):
        daemon, an, binh = self.begin()
        game = an.place("h8")["game"]["id"]
        move = {"action": "place", "game": game, "ply": 1, "points": ["a1"]}
        for player, changes, status in [
            (an, {"ply": 0, "points": ["h8"]}, 409), (an, {}, 409), (binh, {"ply": 0}, 409),
            (binh, {"ply": 2 ** 32 + 1}, 409), (binh, {"game": game + 1}, 409),
            (binh, {"points": ["h8"]}, 422), (binh, {"points": ["z99"]}, 422),
            (binh, {"points": ["a0"]}, 422), (binh, {"points": ["a1", "a2"]}, 422),
            (binh, {"points": []}, 422), (binh, {"points": ["a1"] * 11}, 422),
            (binh, {"points": ["8h"]}, 400), (binh, {"points": "a1"}, 400),
            (binh, {"ply": None}, 400), (binh, {"ply": -1}, 400), (binh, {"game": "1"}, 400),
            (binh, {"action": "forfeit"}, 400), (binh, {"action": "add-time", "number": 9}, 400),
            (binh, {"action": "choose", "colour": "none"}, 400), (binh, {"pad": "x" * 5000}, 413),
        ]:
            with self.subTest(changes=str(changes)[:60]):
                self.assertEqual(player.send(**{**move, **changes}).status, status)
        for body in (b"", b"[]", b"{", b'{"action": "\xff"}', b"[" * 4000):
            self.assertEqual(daemon.request("POST", "/api/me", binh.token, body).status, 400)
        self.assertEqual(daemon.get(f"/api/games/{game}")["moves"], ["h8"])
        self.assertEqual([binh.send(**move).status for _ in range(2)], [200, 409])
        self.assertEqual([an.send(action="resign", game=game).status for _ in range(2)], [200, 409])
        self.assertEqual(self.report()["games"], 1)

    def test_nobody_acts_in_the_game_of_others(self):
        people = "".join(f"[human {name}]\n" for name in "ABCD")
        players = self.serve(self.cup(people, format="round-robin")).players().values()
        first, *others = players
        theirs = max({other.game()["id"] for other in others} - {first.game()["id"]})
        for action in ("ready", "resign"):
            self.assertEqual(first.send(action=action, game=theirs).status, 403)

    def test_the_steps_of_swap2(self):
        _, an, binh = self.begin(opening="swap2")
        self.assertEqual(an.game()["step"]["stones"], 3)
        an.place("h8", "i9", "j10")
        game = binh.game()
        self.assertEqual((game["actions"][:2], game["step"]["stones"], game["colours_chosen"]),
                         (["place", "choose"], 2, False))
        game = binh.act("choose", colour="black")["game"]
        self.assertEqual((game["black"], game["turn"], game["step"], game["colours_chosen"]),
                         ("Bình", "An", None, True))

    def test_the_steps_of_a_renju_opening(self):
        _, an, binh = self.begin(rule="renju", opening="yamaguchi")
        an.place("h8", "h9", "j10")
        self.assertEqual(an.game()["actions"], ["offer-draw", "resign", "name"])
        self.assertEqual(an.act("name", number=2)["game"]["named"], 2)
        binh.act("choose", colour="white")
        self.assertEqual(binh.place("g7")["game"]["step"]["propose"], 2)
        self.assertEqual(an.act("propose", points=["a1", "b3"])["game"]["proposed"], ["a1", "b3"])
        self.assertEqual(binh.game()["actions"], ["offer-draw", "resign", "keep"])
        self.assertEqual(binh.act("keep", points=["b3"])["game"]["moves"][4], "b3")

    def test_fouls_are_marked(self):
        _, an, binh = self.begin(rule="renju", mark_fouls="yes")
        for black, white in zip(("h8", "i8", "j9", "j10"), ("a1", "a3", "a5", "a7")):
            an.place(black), binh.place(white)
        self.assertEqual(an.game()["fouls"], ["j8"])
        self.assertIn("pass", an.game()["actions"])

    def test_a_kill_loses_no_move_clock_or_link(self):
        daemon, an, binh = self.begin(move_time=None, game_time="10m", increment="1m")
        an.place("h8")
        binh.place("i9")
        before = an.place("j10")["game"]
        daemon.kill()
        an.daemon = binh.daemon = self.serve()
        after = an.game()
        for key in ("id", "moves", "times_ms"):
            self.assertEqual(after[key], before[key])
        self.assertEqual((after["turn"], after["actions"]), (None, ["ready"]))
        times = before["times_ms"]
        self.assertEqual([player["game_ms"] for player in after["players"]],
                         [720000 - times[0] - times[2], 660000 - times[1]])
        an.act("ready"), binh.act("ready")
        self.assertEqual(len(binh.place("a1")["game"]["moves"]), 4)

    def test_a_client_may_go_before_its_answer(self):
        daemon, an, _ = self.begin()
        body = json.dumps({"action": "place", "game": an.game()["id"], "ply": 0, "points": ["h8"]})
        for request in [f"POST /api/me HTTP/1.1\r\nAuthorization: Bearer {an.token}\r\n"
                        f"Content-Length: {len(body)}\r\n\r\n{body}",
                        "GET /api/tournaments/cup/report.html HTTP/1.1\r\n\r\n",
                        "GET /api/events HTTP/1.1\r\n\r\n"] * 20:
            with daemon.socket() as connection:
                connection.sendall(request.encode())
        self.assertEqual(wait_for(lambda: an.game()["moves"]), ["h8"])

    def test_engines_are_shown_in_bounded_bulletins(self):
        daemon = self.serve()
        events = daemon.events()
        daemon.ctl("add", self.cup(ENGINES + "[engines]\nreuse = yes\n", best_of=None, games=600,
                                   move_limit=6))
        began = time.monotonic()
        daemon.ctl("start")
        results = 0
        for event, data in events:
            results += event == "result"
            if event == "tournament" and data["state"] == "finished":
                break
        self.assertGreater(results, 0)
        self.assertLessEqual(results, 25 * (4 * (time.monotonic() - began) + 2))
        self.assertEqual(daemon.get("/api/tournaments/cup")["games"], 600)

    def test_run_serves_its_people_and_prints_only_records(self):
        daemon = Daemon(self, ["run", self.cup(best_of=1), "--json", "--listen", "127.0.0.1:0"])
        an, binh = daemon.players().values()
        events = daemon.events()
        an.act("ready"), binh.act("ready")
        win_as_black(an, binh)
        self.assertEqual([events.until("result")], harness.records(daemon.wait()))
        self.assertIn('`gomokud ctl links "cup"`', daemon.log())
        self.assertNotIn(an.token, daemon.log())


if __name__ == "__main__":
    harness.main()
