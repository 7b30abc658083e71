"""The shapes of the daemon's answers: a round, a large one, codes and languages."""
import json
import os
import signal
import socket

import harness
from command_case import CommandCase
from harness import wait_for
from processes import is_stopped

VIETNAMESE = {**os.environ, "LC_ALL": "vi_VN.UTF-8"}


def people(count):
    return [f"Kỳ thủ {number}" for number in range(count)]


class OneRound(CommandCase):
    def setUp(self):
        super().setUp()
        self.open()
        self.create(["An", "Chi"], start=False, format="round-robin", best_of=3)
        self.do("enter", player='B\\, "rounds": [')
        self.do("start")
        self.do("game", match=self.matches(2)[0]["match"], winner="draw")

    def test_it_is_that_part_of_the_whole(self):
        whole = self.status()
        self.assertEqual((whole["last_round"], len(whole["rounds"])), (3, 3))
        self.assertEqual(self.matches(2)[0]["score"], [0.5, 0.5])
        for each in whole["rounds"]:
            self.assertEqual(self.do("status", round=each["round"]), {**whole, "rounds": [each]})

    def test_one_that_is_not_paired_is_noted(self):
        status = self.do("status", round=4)
        self.assertEqual((status["rounds"], status["notes"], status["note_sentences"]),
                         ([], ["round 4 has not been paired"],
                          [{"code": "status-round-unpaired", "args": {"round": 4}}]))
        self.assertIn("Note: round 4 has not been paired\n", self.daemon.ctl("status", "cup", 4))

    def test_ctl_takes_it_with_or_without_the_tournament(self):
        text = self.daemon.ctl("status", "cup", 2)
        self.assertRegex(text, r"\nRound +Match .*\n( +2 .*\n){2}\Z")
        self.assertIn('B\\, "rounds": [', text)
        for words in ([2], ["round=2"], ["round=2", "cup"]):
            self.assertEqual(self.daemon.ctl("status", *words), text)

    def test_a_long_match_shows_its_last_games(self):
        self.create(["An", "Chi"], name="long", best_of=99)
        for _ in range(23):
            self.do("game", tournament="long", match=1, winner="An")
        self.assertEqual([game["game"] for game in self.match(1, "long")["games"]],
                         list(range(4, 24)))


class Records(CommandCase):
    def test_read_one_by_one_they_are_those_of_the_export(self):
        self.open()
        self.create("ABCDEFG", format="round-robin")
        self.do("withdraw", player="C")
        for round_ in range(1, 8):
            self.win_round(round_)
        records = self.export()
        self.assertEqual(len(records), 15)
        self.assertGreater(max(len(record["pairings"]) for record in records), 2)
        for record in records:
            self.assertEqual(self.daemon.get(f"/api/games/{record['id']}"), record)
            self.assertEqual(self.daemon.get(f"/api/tournaments/cup/games?match={record['match']}"),
                             [record])


class Large(CommandCase):
    """The status of these 19,900 matches is too large to be kept in memory."""

    def open_league(self, temporary):
        self.open(env={**os.environ, "TMPDIR": str(self.folder / temporary)})
        self.create(people(200), format="round-robin")
        wait_for(lambda: self.do("status", round=199)["rounds"])

    def test_it_arrives_whole_and_leaves_no_file(self):
        (self.folder / "spool").mkdir()
        self.open_league("spool")
        status = self.status()
        self.assertEqual([match["match"] for each in status["rounds"] for match in each["matches"]],
                         list(range(1, 19901)))
        self.assertEqual(json.loads(self.daemon.ctl("--json", "status", "cup")), status)
        self.assertEqual(self.daemon.ctl("status", "cup").count("on paper\n"), 19900)
        self.assertEqual(list((self.folder / "spool").iterdir()), [])

    def test_only_a_few_are_written_at_once(self):
        self.open_league(".")
        request = json.dumps({"command": "status", "tournament": "cup"})
        connections = [self.daemon.connect() for _ in range(6)]
        for connection in connections:
            self.addCleanup(connection.close)
            connection.request("GET", "/api/tournaments")
            connection.getresponse().read()
        # Stopped meanwhile, the daemon finds them all in one turn of its loop.
        self.daemon.process.send_signal(signal.SIGSTOP)
        try:
            wait_for(lambda: is_stopped(self.daemon.process.pid))
            for connection in connections:
                connection.request("POST", "/api/commands", request.encode(),
                                   {"Authorization": f"Bearer {self.token}"})
        finally:
            self.daemon.process.send_signal(signal.SIGCONT)
        self.assertEqual(len(self.do("status", round=7)["rounds"][0]["matches"]), 100)
        self.assertCountEqual([connection.getresponse().status for connection in connections],
                              [200] * 4 + [429] * 2)
        self.assertEqual(self.send("status").status, 200)

    def test_without_room_for_it_the_cause_is_named(self):
        self.open_league("missing")
        answer = self.send("status")
        self.assertEqual((answer.status, answer.body["code"], answer.body["args"]["folder"]),
                         (500, "temporary-file-failed", str(self.folder / "missing")))


class ManyTables(CommandCase):
    def test_streams_learn_of_every_game_of_a_large_round(self):
        self.open()
        early = self.daemon.events()
        self.create(people(400), format="swiss", rounds=1, on_paper=False)
        known = set()
        for event, data in early:
            if event == "live":
                known = {game["match"] for game in data}
            elif event == "game":
                known.add(data["match"])
            if len(known) == 200:
                break
        late = self.daemon.events("cup")
        player = self.daemon.players()["Kỳ thủ 0"]
        game = player.act("ready")["game"]
        event, games = next(late)
        self.assertEqual((event, sorted(each["match"] for each in games)),
                         ("live", list(range(1, 201))))
        for events in (early, late):
            wait_for(lambda: self.shows_ready(*next(events), game["id"]))

    @staticmethod
    def shows_ready(event, data, game_id):
        games = {"live": data, "game": [data]}.get(event, [])
        return any(player["ready"] for game in games if game["id"] == game_id
                   for player in game["players"])


class Sentences(CommandCase):
    def setUp(self):
        super().setUp()
        self.open()
        self.create(["An", "Bình"])

    def test_a_refusal_has_its_innermost_code_and_its_context(self):
        cause = {"code": "parameter-out-of-range", "args": {"least": 1, "most": 2 ** 31 - 1}}
        self.assertEqual(self.send("reopen", match=0).body, {
            "error": "match: it must be a whole number from 1 to 2147483647", **cause,
            "sentence": {"code": "in", "args": {"place": "match", "cause": cause}}})

    def test_routes_and_the_socket_refuse_with_codes(self):
        player = self.daemon.players()["An"].token
        for method, path, token, body, code, args in [
            ("GET", "/api/me", None, None, "needs-valid-link", {}),
            ("POST", "/api/commands", player, {}, "for-organiser-only", {}),
            ("POST", "/api/commands", self.token, [], "body-not-an-object", {}),
            ("GET", "/api/commands", None, None, "wrong-method", {"methods": "POST"}),
            ("GET", "/api/tournaments/x", None, None, "tournament-not-stored", {"tournament": "x"}),
            ("POST", "/api/me", player, b" " * 5000, "body-too-large", {"limit": 4096}),
            ("POST", "/api/me", player, {"action": "ready"}, "field-not-a-count",
             {"field": "game"}),
        ]:
            refusal = self.daemon.request(method, path, token, body).body
            self.assertEqual((refusal["code"], refusal["args"]), (code, args))
        with socket.socket(socket.AF_UNIX) as client:
            client.connect(str(self.folder / "gomokud.db.sock"))
            client.sendall(b"hello\n")
            with client.makefile() as answer:
                self.assertEqual(json.loads(answer.readline())["body"]["code"], "request-not-json")

    def test_ctl_speaks_the_language_of_its_terminal_but_its_json_does_not(self):
        def ctl(*words, status=0):
            return self.gomokud("ctl", *words, status=status, env=VIETNAMESE)

        self.assertIn("Đã sao lưu", ctl("backup", "copy.db").stdout)
        status = ctl("status", "cup", 2)
        self.assertIn("cup: đang diễn ra", status.stdout)
        self.assertIn("Lưu ý: vòng 2 chưa được xếp cặp", status.stdout)
        self.assertIn("Điện thoại không vào được", status.stderr)
        self.assertIn("cách dùng: gomokud ctl reopen", ctl("reopen", status=2).stderr)
        refused = ctl("--json", "renew", "cup", status=2)
        self.assertIn("hãy nêu tên một kỳ thủ", refused.stderr)
        self.assertRegex(json.loads(refused.stdout)["error"], "^name a player")
        answer = json.loads(ctl("--json", "backup", "other.db").stdout)
        self.assertEqual(answer["message"], f"The database is copied to {answer['file']}")
        self.assertEqual(answer["message_sentences"],
                         [{"code": "database-copied", "args": {"file": answer["file"]}}])

    def test_the_report_page_is_kept_for_each_language(self):
        path = "/api/tournaments/cup/report.html"
        for query, language in (("", "en"), ("?lang=vi", "vi"), ("?lang=en", "en")):
            self.assertIn(f'<html lang="{language}"'.encode(), self.daemon.get(path + query))
        self.assertEqual(self.daemon.request("GET", path + "?lang=xx").status, 400)

    def test_the_list_shows_an_import_at_once(self):
        self.do("game", match=1, winner="An")
        self.gomokud("export", "--format", "jsonl", "--out", "cup.jsonl")
        self.wait_until_finished()
        self.assertEqual(len(self.daemon.get("/api/tournaments")), 1)
        self.gomokud("import", "--name", "copy", "cup.jsonl")
        self.assertEqual([(each["tournament"], each["games"])
                          for each in self.daemon.get("/api/tournaments")],
                         [("cup", 1), ("copy", 1)])

    def test_no_spelling_of_a_dry_run_is_taken_for_an_argument(self):
        for word in ("dry_run", "dry-run", "Dry-Run", "dry run", "--dry-run", "dry_run=yes"):
            self.assertIn("nothing has changed", self.gomokud("ctl", "backup", word).stderr)
        self.assertEqual([*self.folder.glob("gomokud-2*"), *self.folder.glob("[Dd]ry*")], [])
        self.gomokud("ctl", "backup", "gomokud.db", "dry_run", status=2)


if __name__ == "__main__":
    harness.main()
