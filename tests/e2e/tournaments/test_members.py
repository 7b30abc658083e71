"""Members' lasting links, sign-up, challenges, and putting the register right."""
import harness
from daemon_case import DaemonCase, Player

QUICK = {"rule": "freestyle", "size": 15, "opening": "standard", "best_of": 1}


def token(url):
    return url.partition("#")[2]


class MemberCase(DaemonCase):
    flags = ()

    def setUp(self):
        super().setUp()
        self.daemon = self.serve(*self.flags)
        self.organiser = self.daemon.organiser()

    def send(self, command, **parameters):
        return self.daemon.request("POST", "/api/commands", self.organiser,
                                   {"command": command, **parameters})

    def command(self, command, **parameters):
        answer = self.send(command, **parameters)
        self.assertEqual(answer.status, 200, answer.body)
        return answer.body

    def create(self, name, people=None, members=None, **settings):
        return self.command("create", name=name, people=people, members=members,
                            settings={"format": "round-robin", **QUICK, **settings})

    def members(self, tournament, key="member_url"):
        return {link["name"]: Player(self.daemon, token(link[key]))
                for link in self.command("links", tournament=tournament)["links"]}

    def code(self, tournament):
        return token(self.command("links", tournament=tournament)["sign_up"]["url"])

    def sign_up(self, code, name, club=None):
        return self.daemon.request("POST", "/api/sign-up", code, {"name": name, "club": club})

    def register(self):
        return {each["name"]: each["tournaments"] for each in self.command("players")["players"]}

    def entries(self, tournament):
        return [each["name"] for each in self.command("status", tournament=tournament)["entries"]]

    def refused(self, answer, status, code):
        self.assertEqual((answer.status, answer.body.get("code")), (status, code), answer.body)

    def is_shut_out(self, player):
        return self.daemon.request("GET", "/api/me", player.token).status == 401

    def play(self, loser, winner):
        loser.act("ready")
        winner.act("ready")
        loser.act("resign")


class LastingLinks(MemberCase):
    def test_one_link_follows_its_member_until_it_is_renewed(self):
        self.create("one", "An\nBình")
        an, binh = self.members("one").values()
        bound = self.members("one", "url")["An"]
        self.command("start", tournament="one")
        self.create("two", "Chi\nAn")
        self.assertEqual(an.me()["tournament"], "one")
        self.play(an, binh)
        self.assertEqual([each.me()["tournament"] for each in (an, binh, bound)],
                         ["two", "one", "one"])
        self.assertEqual(self.members("two")["An"].token, an.token)

        self.daemon.stop()
        self.daemon = an.daemon = binh.daemon = bound.daemon = self.serve()
        self.assertEqual(self.daemon.get("/api/me/results", binh.token)["standing"]["rank"], 1)
        self.command("renew", player="An", member=True, dry_run=True)
        self.assertFalse(self.is_shut_out(an))
        fresh = Player(self.daemon, token(self.daemon.ctl("renew", "An", "member").strip()))
        self.assertEqual([self.is_shut_out(each) for each in (an, fresh, bound, binh)],
                         [True, False, False, False])
        self.assertEqual(token(self.command("link", player="An")["url"]), fresh.token)

    def test_split_shuts_him_out_of_the_other_s_games(self):
        self.create("one", "An\nBình")
        an = self.members("one")["An"]
        self.command("finish", tournament="one")
        self.create("two", "An\nChi")
        self.command("start", tournament="two")
        game = an.game()["id"]
        self.assertEqual(self.members("one")["Bình"].send(action="ready", game=game).status, 409)
        self.command("split-player", tournament="two", player="An", name="An B", dry_run=True)
        self.assertEqual((an.me()["name"], an.game()["id"]), ("An", game))
        for name, shown in ("An B", "An B"), ("An", "An #5"):
            self.command("split-player", tournament="two", player="An", name=name)
            self.assertEqual((self.register()["An"], self.register()[shown]), (["one"], ["two"]))
            self.assertEqual(an.me()["tournament"], "one")
            self.assertEqual(an.send(action="ready", game=game).status, 409)
            self.assertEqual(self.members("two")[name].game()["id"], game)
            self.command("undo", tournament="two")
            self.assertEqual(self.register(), {"An": ["one", "two"], "Bình": ["one"],
                                               "Chi": ["two"]})
        self.assertEqual(an.game()["id"], game)

    def test_merge_keeps_both_links_and_the_old_name(self):
        self.create("one", "An\nBình")
        self.create("two", "Ann\nChi")
        ann, before = self.members("two")["Ann"], self.register()
        self.refused(self.send("merge-players", player="An", into="Bình"), 409, "played-together")
        self.refused(self.send("merge-players", player="An", into="An"), 409, "merge-needs-two")
        self.command("merge-players", player="Ann", into="An", dry_run=True)
        self.assertEqual(self.register(), before)
        self.daemon.ctl("merge-players", "Ann", "An")
        self.command("undo", tournament="two")
        self.assertEqual((self.register(), ann.me()["member"]["name"]), (before, "Ann"))

        self.command("merge-players", player="Ann", into="An")
        self.create("three", "Ann\nChi")
        self.assertEqual(self.register()["An"], ["one", "two", "three"])
        self.assertEqual(ann.me()["member"]["name"], "An")
        self.command("split-player", tournament="two", player="Ann", name="Ann")
        self.assertTrue(self.is_shut_out(ann))

    def test_namesakes_and_ids(self):
        self.create("one", "Name\tClass\nAn\t10A1\nAn\t10A2\nChi\t10A1")
        self.create("two", "Chi\nDũng")
        self.command("split-player", tournament="two", player="Chi", name="Chi")
        self.command("set", tournament="two", player="Dũng", settings={"id": "7"})
        self.refused(self.send("create", name="x", members=["An", "Dũng"]), 409, "several-members")
        preview = self.command("create", name="x", people="An (10A2)\nEm", dry_run=True)
        self.assertEqual([each.get("returning") for each in preview["entries"]], [True, None])
        everyone = list(self.register())
        self.create("three", members=everyone)
        self.assertEqual({name: each[-1] for name, each in self.register().items()},
                         dict.fromkeys(everyone, "three"))
        self.assertEqual(len(everyone), 5)

        self.refused(self.send("create", name="x", people="Name,Member ID\nEm,7\nGiang,8"), 409,
                     "id-of-other-member")
        self.create("four", "Name,Member ID,Club\nDũng,7,Huế\nGiang,8,Huế")
        self.create("five", "Name,Member ID,Club\nDũng,7,Vinh\nGiang,9,Huế")
        self.assertEqual(self.register()["Dũng"], ["two", "three", "four", "five"])
        self.assertEqual(self.register()["Giang (Huế)"], ["four"])


class SignUp(MemberCase):
    def test_nobody_gets_another_s_link(self):
        self.create("old", "Name,Club\nĐức,10A1\nBình,")
        duc = self.members("old")["Đức"]
        self.create("cup", sign_up=True)
        code = self.code("cup")
        for name, club in (("Đức", None), (" đức ", "10a1"), ("Bình", "10A2")):
            self.refused(self.sign_up(code, name, club), 409, "member-exists")
        for name in "", None, 7, "a\0b", "x" * 201:
            self.assertEqual(self.sign_up(code, name).status, 400)
        other = self.sign_up(code, "Đức", "10A2").body
        self.assertEqual(other.get("name"), "Đức (10A2)", other)
        self.refused(self.sign_up(code, "Đức (10A1)"), 409, "member-exists")
        self.assertEqual(Player(self.daemon, token(other["url"])).me()["name"], "Đức (10A2)")

        self.assertEqual(duc.me()["member"]["can_join"], ["cup"])
        joined = duc.send(action="join", tournament="cup").body
        self.assertEqual((joined["tournament"], joined["member"]["can_join"]), ("cup", []))
        self.refused(duc.send(action="join", tournament="cup"), 409, "already-entered")
        self.refused(duc.send(action="join", tournament="old"), 409, "sign-up-closed")
        self.assertEqual(self.register(), {"Bình": ["old"], "Đức (10A1)": ["old", "cup"],
                                           "Đức (10A2)": ["cup"]})

    def test_the_organiser_keeps_the_door(self):
        for format in "round-robin", "swiss", "knockout", "match":
            self.create(format, sign_up=True, format=format)
            code, first, second = self.code(format), f"An {format}", f"Chi {format}"
            self.refused(self.send("start", tournament=format), 409, "too-few-to-start")
            joke = Player(self.daemon, token(self.sign_up(code, "Joke").body["url"]))
            self.command("remove", tournament=format, player="Joke")
            self.assertTrue(self.is_shut_out(joke))
            self.command("set", tournament=format, settings={"sign_up": "no"})
            self.refused(self.sign_up(code, first), 409, "sign-up-closed")
            self.command("undo", tournament=format)

            self.command("enter", tournament=format, player="Slip")
            self.assertEqual(self.sign_up(code, first).status, 200)
            self.command("undo", tournament=format)
            fresh = token(self.command("renew", tournament=format, sign_up=True)["url"])
            self.assertEqual([self.sign_up(each, second).status for each in (code, fresh)],
                             [401, 200])
            self.command("start", tournament=format)
            self.refused(self.sign_up(fresh, "Late"), 409, "sign-up-closed")
            self.assertEqual(self.entries(format), [first, second])
            self.play(*self.members(format).values())

    def test_a_file_waits_through_a_restart(self):
        file = self.cup("", sign_up="yes", format="swiss")
        for name in "An", "Bình", "Chi":
            self.daemon.stop()
            self.daemon = self.serve(file)
            self.assertEqual(self.sign_up(self.code("cup"), name).status, 200)
        self.cup("", sign_up="no", format="swiss")
        self.daemon.reload()
        self.refused(self.send("renew", tournament="cup", sign_up=True), 409, "sign-up-closed")
        self.command("start", tournament="cup")
        self.assertEqual(self.entries("cup"), ["An", "Bình", "Chi"])

    def test_a_flood_meets_its_limit(self):
        self.create("cup", sign_up=True)
        code = self.code("cup")
        answers = (self.sign_up(code, "") for _ in range(1000))
        taken, last = next(each for each in enumerate(answers) if each[1].status != 400)
        self.refused(last, 429, "too-many-sign-ups")
        self.assertGreaterEqual(taken, 300)
        fresh = token(self.command("renew", tournament="cup", sign_up=True)["url"])
        self.assertEqual(self.sign_up(fresh, "An").status, 200)
        self.create("full", "\n".join(f"P{i}" for i in range(2000)), sign_up=True, format="swiss")
        self.refused(self.sign_up(self.code("full"), "Chi"), 409, "sign-up-full")


class Challenges(MemberCase):
    flags = ["--challenges"]

    def setUp(self):
        super().setUp()
        self.create("club", "An\nBình\nChi")
        self.an, self.binh, self.chi = self.members("club").values()

    def setting(self, tournament, key):
        return self.query("SELECT value FROM setting JOIN tournament t ON t.id = tournament_id"
                          " WHERE name = ? AND key = ? AND player = ''", tournament, key)[0][0]

    def test_a_match_and_a_rematch(self):
        an, binh, chi = self.an, self.binh, self.chi
        self.assertEqual(an.send(action="challenge", opponent="Bình", settings=QUICK).status, 200)
        self.refused(an.send(action="challenge", opponent="Chi"), 409, "challenge-is-open")
        self.refused(chi.send(action="accept-challenge", opponent="An"), 409, "no-such-challenge")
        self.refused(an.send(action="accept-challenge", opponent="Bình"), 409, "no-such-challenge")
        self.assertEqual(binh.me()["member"]["challenges"]["received"],
                         [{"opponent": "An", "settings": QUICK}])
        name = binh.send(action="accept-challenge", opponent="An").body["tournament"]
        self.refused(chi.send(action="challenge", opponent="An"), 409, "challenge-under-way")
        self.play(an, binh)
        self.assertEqual(self.setting(name, "rated"), "no")
        self.assertEqual(self.daemon.get("/api/challenges")[0]["tournament"], name)
        status = self.command("status")
        for listed in self.daemon.get("/api/tournaments"), status["tournaments"]:
            self.assertEqual([each["tournament"] for each in listed], ["club"])
        self.assertEqual([each["state"] for each in status["challenges"]], ["finished"])

        self.gomokud("publish", "--out", "site")
        site = self.folder / "site"
        named = [path.parent.name for path in site.rglob("*.*") if name in path.read_text("utf-8")]
        self.assertCountEqual(named, ["events", "players", "players"], "its own page, and theirs")

        for member in an, binh:
            last = member.me()["member"]["challenges"]["last"]
            member.send(action="challenge", opponent=last["opponent"], settings=last["settings"])
        self.assertEqual((an.game()["rule"], an.game()["standing"]["best_of"]), ("freestyle", 1))
        self.assertEqual(an.send(action="decline-challenge", opponent="Bình").status, 200)
        self.assertEqual(len(self.daemon.get("/api/challenges")), 1)

    def test_the_other_is_told_at_once_and_list_keeps_them_apart(self):
        events = self.daemon.events("club")
        events.until("live")
        self.an.send(action="challenge", opponent="Bình", settings=QUICK)
        self.assertEqual(events.until("member"), {"name": "Bình"})
        name = self.binh.send(action="accept-challenge", opponent="An").body["tournament"]
        self.assertEqual(events.until("member"), {"name": "An"})
        self.assertNotIn(name, self.gomokud("list").stdout + self.gomokud("list", "--json").stdout)
        self.assertIn(name, self.gomokud("list", "--challenges").stdout)

    def test_terms_and_flags(self):
        an = self.an
        for settings in ({"best_of": 10}, {"games": 99}, {"rated": "yes"}, {"book": "x"}, [1],
                         {"size": 2}, {"rule": None, "opening": "book"}, {"best_of": None},
                         {"size": {}}):
            answer = an.send(action="challenge", opponent="Chi", settings=settings)
            self.assertEqual(answer.status, 400, settings)
        self.refused(an.send(action="challenge", opponent="An"), 409, "cannot-be-challenged")
        self.refused(an.send(action="challenge", opponent="Who"), 404, "no-such-player")
        an.send(action="challenge", opponent="Chi")
        self.chi.send(action="decline-challenge", opponent="An")
        self.assertIsNone(an.me()["member"]["challenges"]["sent"])

        for flags, status in ([], 403), (["--rated-challenges"], 200):
            self.daemon.stop()
            self.daemon = an.daemon = self.chi.daemon = self.serve(*flags)
            self.assertEqual(an.send(action="challenge", opponent="Chi").status, status)
        me = self.chi.send(action="accept-challenge", opponent="An").body
        self.assertEqual(me["game"]["standing"]["best_of"], 9)
        self.assertEqual(self.setting(me["tournament"], "rated"), "yes")

    def test_every_route_against_every_role(self):
        self.create("cup", sign_up=True)
        code = self.code("cup")
        forged = [("B" if each[0] == "A" else "A") + each[1:] for each in (self.an.token, code)]
        roles = [None, *forged, self.members("club", "url")["An"].token, self.an.token, code,
                 self.organiser]
        challenge = {"opponent": "Chi"}
        for path, body, statuses in (
                ("/sign-up", None, [200] * 7),
                ("/api/challenges", None, [200] * 7),
                ("/api/me", None, [200, 200, 403, 403]),
                ("/api/me/results", None, [200, 200, 403, 403]),
                ("/api/me/opponents", None, [403, 200, 403, 403]),
                ("/api/sign-up", None, [403, 403, 200, 403]),
                ("/api/sign-up", {"name": "Em"}, [403, 403, 200, 403]),
                ("/api/me", {"action": "join", "tournament": "cup"}, [403, 200, 403, 403]),
                ("/api/me", {"action": "challenge", **challenge}, [403, 200, 403, 403]),
                ("/api/me", {"action": "accept-challenge", **challenge}, [403, 409, 403, 403]),
                ("/api/me", {"action": "decline-challenge", **challenge}, [403, 200, 403, 403]),
                ("/api/commands", {"command": "players"}, [403, 403, 403, 200])):
            answers = [self.daemon.request("POST" if body else "GET", path, role, body).status
                       for role in roles]
            self.assertEqual(answers, [401] * (7 - len(statuses)) + statuses, (path, body))


if __name__ == "__main__":
    harness.main()
