"""Authors send in engines, and the daemon unpacks, builds, tries and plays them."""
import hashlib
import os
import tarfile

import harness
from author_case import PART, STARTER_C, STARTER_PY, AuthorCase, plodder, tar_of, zip_of
from harness import wait_for


@harness.needs_namespaces
class Submissions(AuthorCase):
    def test_a_failed_version_leaves_the_old_one_and_a_tournament_plays_the_active(self):
        a, b, c = self.begin_course("abc", old_versions="1KiB")
        first = zip_of({"my engine/pbrain-a": plodder(), "__MACOSX/._x": "x"})
        self.assertEqual(a.submit(first)["version"], 1)
        name = hashlib.blake2b(first, digest_size=32).hexdigest()
        self.assertEqual([(path.name, path.read_bytes()) for path in self.kept("archives")],
                         [(name, first)])
        unbuildable = zip_of({"Makefile": "all:\n\t@echo no such header; false\n",
                              "padding": os.urandom(2000)})
        self.assertIn("no such header", a.submit(unbuildable, "failed")["log"])
        self.assertIn("my last words", a.submit(b"#!/bin/sh\necho my last words >&2; exit 3\n",
                                                "failed")["log"])
        self.assertEqual(self.refuse("start"), "too-few-versions")
        b.submit(plodder())
        self.do("enter", player="d")
        before = self.dump(), self.kept("incoming")
        self.daemon.ctl("submit", "cup", "d", "cup.ini", "dry_run")
        self.assertEqual((self.dump(), self.kept("incoming")), before)
        self.daemon.ctl("submit", "cup", "d", self.write("d.sh", plodder()))
        self.authors()["d"].wait(1)
        b.submit(plodder("echo my secret >&2"))
        self.assertEqual((a.states(), b.states()),
                         (["active", "failed", "failed"], ["replaced", "active"]))
        wait_for(lambda: len(self.kept("builds")) == 3)
        self.assertNotIn(unbuildable, [path.read_bytes() for path in self.kept("archives")])
        self.assertEqual([entry["active_version"] for entry in self.status()["entries"]],
                         [1, 2, None, 1])

        self.restart("cup.ini")
        self.assertIn("c has no active version, and is withdrawn", self.do("start")["notes"])
        self.assertEqual(c.post(plodder()).body["code"], "submissions-started")
        wait_for(lambda: self.status()["state"] == "finished")
        games = b.get("/games?opponent=a")["games"]
        self.assertEqual([(game["opponent"], game["version"]) for game in games], [("a", 2)] * 2)
        won = a.get("/games?opponent=b&result=win")["games"]
        self.assertEqual([game["id"] for game in won],
                         [game["id"] for game in games if game["result"] == "loss"])
        path = f"/games/{games[0]['id']}"
        self.assertIn("my secret", b.get(path)["errors"])
        self.assertIn("> START 9", b.get(path)["dialogue"])
        self.assertNotIn("my secret", str((a.get(path), self.daemon.get(f"/api{path}"))))
        self.assertEqual(self.daemon.request("GET", f"/api/me{path}", c.token).status, 404)
        self.do("replay", player="a", dry_run=True)
        self.do("replay", player="d")
        wait_for(lambda: self.query("SELECT count(*), sum(void) FROM game") == [(10, 4)])

    def test_run_takes_submissions_and_finals_play_the_same_versions(self):
        self.open(self.course("abc"), program="run")
        a, b, c = self.authors().values()
        for author in a, b:
            author.submit(plodder())
        c.send(zip_of({"Makefile": "all:\n\tsleep 600\n"}))
        self.assertIn("still being built", self.send("start").body["error"])
        self.do("remove", player="c")
        self.do("start")
        self.daemon.wait()
        self.gomokud("run", self.cup("", "last.ini", submissions="yes", entries_from="cup",
                                     qualifiers=2, size=9, best_of=1), "--listen", "127.0.0.1:0")
        self.assertEqual(self.query("SELECT black_version, white_version FROM game_versions"
                                    " WHERE tournament = 'last'"), [(1, 1)])

    def test_a_deadline_starts_a_round_robin(self):
        for author in self.begin_course():
            author.submit(plodder())
        self.do("set", settings={"deadline": "2001-01-01 12:00"})
        self.assertEqual(author.post(plodder()).body["code"], "submissions-past-deadline")
        wait_for(lambda: self.status()["state"] == "finished")

    def test_the_starters_play_and_stay_short(self):
        self.gomokud("init", "course")
        for author, name, text in zip(self.begin_course(), ("starter.c", "starter.py"),
                                      (STARTER_C, STARTER_PY)):
            self.assertLess(text.count("\n"), 100)
            self.assertEqual(self.daemon.get(f"/starters/{name}").decode(), text)
            author.submit((self.folder / name).read_bytes())

    def test_bad_archives_are_refused_by_name(self):
        author, _ = self.begin_course()
        huge = bytearray(zip_of({"weights": "x"}))
        for header, place in ((b"PK\3\4", 22), (b"PK\1\2", 24)):
            start = huge.index(header) + place
            huge[start:start + 4] = (600 << 20).to_bytes(4, "little")
        cases = {
            "../up leads out": zip_of({"../up": "x"}),
            "/etc/x leads out": tar_of({"/etc/x": b"x"}),
            "link a/key leads out": tar_of({}, [("a/key", tarfile.SYMTYPE, "../../db.key")]),
            "link key leads out": tar_of({}, [("key", tarfile.LNKTYPE, "/etc/passwd")]),
            "neither a file": tar_of({}, [("pipe", tarfile.FIFOTYPE, "")]),
            "too many files": zip_of({f"__MACOSX/{i}": "" for i in range(10001)}, 0),
            "too large when unpacked": bytes(huge),
            "cut short": zip_of({"main.py": STARTER_PY})[:300],
            "not a zip": b"Rar!\x1a\x07\0" + bytes(range(200)),
            "no program": zip_of({"README": "soon"}),
        }
        for cause, content in cases.items():
            with self.subTest(cause):
                self.assertIn(cause, author.submit(content, "failed")["failure"])

    def test_parts_and_limits(self):
        author, other = self.begin_course(uploads_per_hour=2)
        content = zip_of({"pbrain-a": plodder(), "weights": os.urandom(PART)}, 0)
        total = len(content)
        form = self.daemon.request("POST", "/api/me/submissions", author.token, b"--x\r\n",
                                   **{"Content-Type": "multipart/form-data; boundary=x"})
        self.assertEqual((form.status, form.body["code"]), (400, "upload-is-form"))
        for body, query, status, code in (
                (b"", "", 400, "upload-empty"),
                (content, "", 413, "upload-needs-parts"),
                (b"x", f"?total={(256 << 20) + 1}", 413, "upload-too-large"),
                (b"x", "?offset=1", 400, "upload-part-needs-total"),
                (b"x", "?offset=-1&total=3", 400, "query-not-a-number"),
                (b"xx", "?offset=2&total=3", 400, "upload-part-past-end"),
                (content[PART:], f"?offset={PART}&total={total}", 409, "upload-part-missing")):
            answer = author.post(body, query)
            self.assertEqual((answer.status, answer.body["code"]), (status, code))
        self.assertEqual(self.kept("incoming") + self.kept("archives"), [])
        for offset, end in ((0, 9), (9, PART), (9, PART)):
            self.assertEqual(author.post(content[offset:end],
                                         f"?offset={offset}&total={total}").status, 200)
        self.assertEqual(other.post(b"x", f"?offset={PART}&total={total}").status, 409)
        self.assertEqual(author.post(content[PART:], f"?offset={PART}&total={total}")[:2],
                         (202, {"version": 1}))
        self.assertEqual(self.kept("archives")[0].read_bytes(), content)
        author.submit(plodder())
        self.assertEqual(author.states(), ["replaced", "active"])
        self.assertEqual(author.post(plodder()).body["code"], "too-many-uploads")
        self.assertIn("Version 3", self.daemon.ctl("submit", "a", self.write("x", plodder())))

    def test_each_route_and_each_role(self):
        self.open(self.course(sections="[human An]\n[engine own]\ncommand = pbrain-sparring\n"))
        links = {link["name"]: link["url"].partition("#")[2] for link in self.do("links")["links"]}
        self.assertEqual(list(links), ["a", "b", "An"])
        self.do("renew", player="b")
        self.do("create", name="open", settings={"format": "swiss", "sign_up": True})
        door = self.do("links", tournament="open")["sign_up"]["url"].partition("#")[2]
        tokens = (None, links["b"], links["An"], door, self.token, links["a"])
        for method, path, statuses in (
                ("GET", "/api/me", (401, 401, 200, 403, 403, 200)),
                ("GET", "/api/me/games", (401, 401, 403, 403, 403, 200)),
                ("GET", "/api/me/games/1", (401, 401, 403, 403, 403, 404)),
                ("POST", "/api/me", (401, 401, 400, 403, 403, 403)),
                ("GET", "/api/me/results", (401, 401, 200, 403, 403, 403)),
                ("POST", "/api/commands", (401, 401, 403, 403, 400, 403)),
                ("GET", "/author", (200,) * 6),
                ("POST", "/api/me/submissions", (401, 401, 403, 403, 403))):
            body = b"x" if method == "POST" else None
            self.assertEqual(tuple(self.daemon.request(method, path, token, body).status
                                   for token in tokens[:len(statuses)]), statuses, path)
        self.assertEqual(self.kept("incoming") + self.kept("archives"), [])
        self.refuse("submit", [403], player="a", file="/etc/passwd")
        self.refuse("create", [403], name="x", people="p\nq", settings={"submissions": True})
        self.refuse("set", [403], tournament="open", settings={"submissions": True})
        self.refuse("set", [403], player="a", settings={"build": "true"})
        self.assertIn("own is no author",
                      self.gomokud("ctl", "submit", "cup", "own", "cup.ini", status=2).stderr)

    def test_neither_a_build_nor_an_engine_sees_what_is_not_its_own(self):
        spy, victim = self.begin_course()
        victim.submit(plodder())
        theirs = next(self.kept("builds")[0].iterdir())
        secrets = [self.folder / "gomokud.db", self.folder / "gomokud.db.key",
                   self.folder / "cup.ini", theirs, *self.kept("archives")]
        self.assertTrue(all(path.exists() for path in secrets))
        look = "".join(f"test -e '{top}{path}' && exit 9\n" for path in secrets
                       for top in ("", "/outer"))
        make = {"Makefile": "all:\n\tsh look.sh\n", "look.sh": f"{look}echo blind"}
        self.assertIn("blind", spy.submit(zip_of({**make, "pbrain-a": plodder(look)}))["log"])
        thief = zip_of({"Makefile": f"all:\n\tln -s '{theirs}' pbrain-a\n"})
        self.assertIn("no program", spy.submit(thief, "failed")["failure"])

    def test_an_author_is_not_told_where_the_daemon_keeps_its_files(self):
        author, _ = self.begin_course()
        crash = author.submit(zip_of({"main.py": "import lib.search\n",
                                      "lib/search.py": "1 / 0\n"}), "failed")
        self.assertIn('File "/engine/lib/search.py", line 1', crash["log"])
        inert = author.submit(zip_of({"Makefile": "all:\n\ttouch pbrain-a\n"}), "failed")
        self.assertIn("pbrain-a", inert["failure"])
        self.assertNotIn(self.folder.name, str(author.get("")))

    def test_init_takes_a_folder_of_zips(self):
        self.write("zips/Đội 1.zip", zip_of({"top/pbrain-x": plodder()}))
        self.write("zips/b.tar.gz", tar_of({"Makefile": b"all:\n\tcp x pbrain-y\n",
                                            "x": plodder()}))
        self.gomokud("init", "course", "cup.ini", "--engines", "zips")
        self.write("cup.ini", (self.folder / "cup.ini").read_text()
                   .replace("size = 20", "size = 9").replace("= swap2", "= standard"))
        self.open("cup.ini")
        self.assertEqual({name: author.wait(1)["state"] for name, author in self.authors().items()},
                         {"Đội 1": "active", "b": "active"})
        self.gomokud("init", "gomocup", "--engines", "zips")
        self.assertIn("[engine b]\ncommand = ./zips/b/pbrain-y\nsandbox = yes",
                      (self.folder / "gomocup.ini").read_text())


class Files(AuthorCase):
    def test_without_the_sandbox_it_is_refused(self):
        done = self.gomokud("serve", self.course(), "--listen", "127.0.0.1:0", status=2,
                            env={**os.environ, "PATH": str(self.folder)})
        self.assertIn("needs the sandbox", done.stderr)

    def test_an_author_stays_confined_and_a_roster_lists_authors(self):
        for line in ("sandbox = no", "disk = none", "processes = none"):
            self.assertIn("always runs confined",
                          self.gomokud("check", self.course(sections=f"{line}\n"), status=2).stderr)
        self.write("teams.csv", "Name,Class\nTeam A,10A1\nTeam B,10A2\n")
        shown = self.gomokud("check", self.course("", roster="teams.csv")).stdout
        self.assertIn("[engine Team B]", shown)
        self.assertRegex(shown, r"processes += 256")


if __name__ == "__main__":
    harness.main()
