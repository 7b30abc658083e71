"""`gomokud publish`, and the same pages under `serve`."""
import fcntl
import json
import os
import re
import shlex
import shutil
from html.parser import HTMLParser
from urllib.parse import urldefrag

import harness
from daemon_case import Daemon
from harness import wait_for

HOSTILE = ["../../etc/passwd", "<script>alert(1)</script>", "\"><img src=x>", "CON", "a%2Fb&amp;"]
SEASON = "../<b>Mùa thu"
HISTORY = """\
    event,date,round,black,white,result
    Tết Cup,2025-02-01,1,Đặng An,Bình,1-0
    Tết Cup,2025-02-01,2,Chi,Đặng An,1/2-1/2
    Tết Cup,2025-02-01,3,Bình,Chi,1-0
    Autumn,2026-10-01,1,Bình,Đặng An,1-0
    Autumn,2026-10-01,2,Đặng An,Bình,1-0
    Autumn,2026-10-01,3,Đặng An,Chi,1-0
    """
MARK = re.compile(r"(<!--|/\*) published by gomokud \w+ (-->|\*/)\n\Z")


class Page(HTMLParser):
    """What a browser would make of it: its elements, links and ids, and each table row's text."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.ids, self.rows, self.text = [], [], set(), [], ""
        self.is_in_row, self.archive = False, {"matches": []}
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.append((tag, attributes))
        self.links += [attributes[name] for name in ("href", "src") if name in attributes]
        self.ids.add(attributes.get("id"))
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append("")
            self.is_in_row = True

    def handle_endtag(self, tag):
        self.is_in_row &= tag not in ("table", "tr")

    def handle_data(self, data):
        if self.tags and self.tags[-1][1].get("id") == "archive" and data.strip():
            self.archive = json.loads(data)
        elif self.is_in_row:
            self.rows[-1][-1] = " ".join([*self.rows[-1][-1].split(), *data.split()])
        self.text += data

    def has(self, fragment):
        match = re.fullmatch(r"m(\d+)", fragment)
        return int(match[1]) <= len(self.archive["matches"]) if match else fragment in self.ids


class Case(harness.Case):
    def setUp(self):
        super().setUp()
        self.site = self.folder / "site"

    def publish(self, *words, **options):
        return self.gomokud("publish", "--out", "site", *words, **options)

    def import_history(self, text=HISTORY):
        self.gomokud("import", "--rule", "caro", self.write("history.csv", text))

    def files(self):
        return {str(path.relative_to(self.site)): path for path in self.site.rglob("*")
                if path.is_file()}

    def stamps(self):
        return {name: (path.stat().st_ino, path.stat().st_mtime_ns)
                for name, path in self.files().items()}

    def address_of(self, name):
        names = (self.site / "assets/names.js").read_text("ascii")
        return {row[0]: row[2] for row in map(json.loads, re.findall(r"^(\[.*\]),$", names, re.M))
                }[name]

    def check_links(self):
        """Every link leads to a file of the site and a place in it, and every page is reached."""
        pages, waiting = {}, [(self.site / "index.html", "", None)]
        while waiting:
            path, fragment, source = waiting.pop()
            self.assertTrue(path.is_file() and self.site in path.parents, f"{source}: {path}")
            if path.suffix == ".html" and path not in pages:
                pages[path] = Page(path)
                waiting += [((path.parent / file).resolve() if file else path, place, path)
                            for file, place in map(urldefrag, set(pages[path].links) - {"data:,"})]
            self.assertTrue(not fragment or pages[path].has(fragment), f"{source}: #{fragment}")
        self.assertEqual(set(self.site.rglob("*.html")), set(pages))
        return pages


class Publishing(Case):
    def test_a_players_page_has_his_record(self):
        self.import_history()
        self.publish("--title", "Our club")
        self.check_links()
        front = Page(self.site / "index.html").text
        self.assertRegex(front, r"(?s)Our club.*Autumn.*Winner Đặng An.*Tết Cup")
        page = Page(self.site / self.address_of("Đặng An"))
        self.assertEqual([row[:3] for row in page.rows[1:3]],
                         [["Autumn 2026-10-01", "1 / 3", "2 · 0 · 1"],
                          ["Tết Cup 2025-02-01", "1 / 3", "1 · 1 · 0"]])
        self.assertEqual(page.rows[4:6], [["Bình", "2", "0", "1", "67%"],
                                          ["Chi", "1", "1", "0", "75%"]])
        best = json.loads(self.gomokud("ratings", "--format", "json").stdout)["ratings"][0]
        self.assertIn(f"2026-10-01: {best['rating']:.0f} ± {best['margin']:.0f}", page.text)
        self.assertEqual([tag for tag, _ in page.tags].count("circle"), 2)

        self.publish("--lang", "vi")
        for name, path in self.files().items():
            if name.endswith(".html"):
                self.assertNotRegex(Page(path).text, r"\b(Events|Players|Rating|Winner|site-\w+)\b")

    def test_hostile_names_stay_text_and_nothing_private_is_published(self):
        engines = "".join(f"[engine {name}]\ncommand = {shlex.quote(str(harness.SPARRING))}\n"
                          for name in HOSTILE)
        self.write("cup.ini", f"[tournament]\nname = </title><i>../x\nseason = {SEASON}\nseed = 1\n"
                              "place = <u>here\nformat = round-robin\nbest_of = 1\nsize = 9\n"
                              "move_limit = 6\n[finals]\nqualifiers = 4\nformat = round-robin\n"
                              f"[engines]\nlog = yes\n{engines}")
        self.gomokud("run", "cup.ini")
        self.query("UPDATE entry SET born = '1987-06-05', member_id = 'HS-4471' || position")
        self.publish("--title", "<s>club")
        pages = self.check_links()
        for name, path in self.files().items():
            self.assertRegex(name, r"^([a-z]+/)?[a-z0-9-]+\.(html|css|js)$")
            # The digest that ends a file may hold any four digits.
            self.assertNotRegex(MARK.sub("", path.read_text("utf-8")),
                                "1987|HS-4471|pbrain|INFO timeout")
        for page in pages.values():
            self.assertFalse({"img", "u", "s"} & {tag for tag, _ in page.tags})
            self.assertNotIn(("script", {}), page.tags)
        for name in [*HOSTILE, SEASON, "</title><i>../x"]:
            self.assertIn(name, pages[self.site / self.address_of(name)].text)
        self.assertIn("../events/2.html", pages[self.site / "events/1.html"].links)
        self.assertIn("../events/1.html", pages[self.site / "events/2.html"].links)
        self.assertEqual({path.name for path in self.folder.iterdir() if ".db" not in path.name},
                         {"cup.ini", "site"})

    def test_only_changes_are_written_and_only_our_files_touched(self):
        self.import_history()
        self.publish()
        first, an = self.stamps(), self.address_of("Đặng An")
        self.assertIn(f" 0 written, {len(first)} unchanged", self.publish().stdout)
        self.assertEqual(self.stamps(), first)

        self.write("later.ini", "[tournament]\nname = Later\n[human Aaron]\n[human Dũng]\n")
        Daemon(self, ["serve", "later.ini", "--listen", "127.0.0.1:0"])
        self.publish()
        later, aaron = self.address_of("Later"), self.address_of("Aaron")
        self.assertEqual(self.address_of("Đặng An"), an)
        self.assertEqual(self.stamps()["events/1.html"], first["events/1.html"])
        self.assertNotEqual(self.stamps()["index.html"], first["index.html"])

        self.write("site/players/photo.jpg", "mine")
        shutil.copy(self.site / later, self.site / "events/copy.html")
        self.write(f"site/{aaron}", (self.site / aaron).read_bytes().replace(b"Aaron", b"Mine"))
        self.gomokud("ctl", "delete", "Later", "force=yes")
        self.gomokud("ctl", "rename", "Đặng An", "An")
        self.assertIn(" 3 removed", self.publish().stdout)  # with the page of undated events
        self.assertEqual(self.files().keys() - first.keys(),
                         {"players/photo.jpg", "events/copy.html", aaron})
        self.assertEqual(self.address_of("An"), an)

    def test_what_is_in_the_way_is_left_alone(self):
        self.import_history()
        self.write("site/index.html", "my site")
        self.assertIn("index.html that gomokud did not write", self.publish(status=2).stderr)
        self.assertEqual(list(self.site.iterdir()), [self.site / "index.html"])
        (self.site / "index.html").unlink()

        (self.site / "players").symlink_to(self.folder)
        self.assertIn("site/players is a file or a link", self.publish(status=2).stderr)
        (self.site / "players").unlink()

        mine = self.write("site/players/1.html", "mine")
        (self.site / "players/2.html").symlink_to(self.write("elsewhere", "mine"))
        os.mkfifo(self.site / "players/3.html")
        refusal = self.publish(status=2).stderr
        self.assertIn("site/players/1.html was edited, or is not gomokud's", refusal)
        self.assertIn("3 files of the site are not up to date", refusal)
        self.assertEqual([mine.read_text(), (self.folder / "elsewhere").read_text()], ["mine"] * 2)
        self.assertTrue((self.site / "index.html").exists())

        folder = os.open(self.site, os.O_RDONLY)
        self.addCleanup(os.close, folder)
        fcntl.flock(folder, fcntl.LOCK_EX)
        self.assertIn("another gomokud is publishing", self.publish(status=2).stderr)
        self.assertIn("--out site", self.gomokud("publish", status=2).stderr)
        self.assertIn("do not upload", self.gomokud("publish", "--out", ".").stderr)

    def test_an_estimate_is_marked_and_explained(self):
        sizes = {"2026-01-01": 5000, "2026-02-01": 1, "2026-03-01": 1}
        self.import_history("event,date,round,black,white,result\n" + "".join(
            f"On {date},{date},{i // 50 + 1},P{i % 50},Q{(i + i // 50) % 100},1-0\n"
            for date, size in sizes.items() for i in range(size)))
        self.publish()
        for name, marks in ("On 2026-01-01", 0), ("On 2026-02-01", 2), ("On 2026-03-01", 0), \
                ("P0", 1), ("P1", 0):
            page = Page(self.site / self.address_of(name))
            self.assertEqual(str(page.rows).count("≈"), marks, name)
            self.assertEqual("≈ marks an estimate" in page.text, marks > 0, name)

    def test_brackets_and_categories_lead_to_players_and_a_team_wins_as_one(self):
        Daemon(self, ["serve", "--listen", "127.0.0.1:0"])
        for name, people, settings in (
                ("cup", "Name,Category\nAn,U12\nChi,U14\nMai,U12\nLan,U14", ["format=knockout"]),
                ("league", "Name,Club\nEm,Huế\nHoa,Vinh", ["format=round-robin", "boards=1"])):
            self.gomokud("ctl", "create", name, people, "on_paper=yes", "best_of=1", *settings)
            self.gomokud("ctl", "start", name)
            wait_for(lambda: self.query("SELECT 1 FROM pairing JOIN tournament t"
                                        f" ON t.id = tournament_id AND name = '{name}'"))
            self.gomokud("ctl", "game", name, "1", people.split()[1].split(",")[0])
        wait_for(lambda: self.gomokud("list").stdout.count("finished") == 1)
        self.publish()
        self.check_links()
        cup = (self.site / self.address_of("cup")).read_text("utf-8")
        for section in "bracket", "categories":
            self.assertIn(f'{self.address_of("An")}">An</a>',
                          re.search(f'(?s)<section id="{section}".*?</section>', cup)[0])
        self.assertIn("Winner Huế", Page(self.site / "index.html").text)

    @harness.needs_data
    def test_a_federations_history(self):
        self.gomokud("import", "--rule", "renju", harness.DATA / "ratings/renju-china.csv")
        self.publish()
        self.assertEqual(len(list(self.site.glob("events/[0-9]*.html"))), 59)
        self.assertEqual(len(Page(self.site / "ratings/renju.html").rows) - 1,
                         len(list(self.site.glob("players/[0-9]*.html"))))


class Live(Case):
    def test_serve_shows_the_same_pages_as_they_stand(self):
        daemon = Daemon(self, ["serve", "--listen", "127.0.0.1:0"])

        def get(path, status=200, **headers):
            connection = daemon.connect()
            self.addCleanup(connection.close)
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            self.assertEqual(response.status, status, path)
            return response.getheader("Location") or response.read().decode()

        self.assertIn("There is no event yet.", get("/site/"))
        self.import_history()
        self.publish("--lang", "vi")
        for name, path in self.files().items():
            self.assertEqual(get(f"/site/vi/{name}"), MARK.sub("", path.read_text("utf-8")), name)
        self.assertIn('lang="vi"', get("/site/events/", **{"Accept-Language": "fr, vi-VN;q=0.8"}))
        self.assertEqual(get("/site", 302), "site/")
        for path in "players/9.html", "fr/index.html", "../gomokud.db", "assets/":
            get(f"/site/{path}", 404)

        self.gomokud("ctl", "rename", "Chi", "Kim Chi")
        self.assertIn("Kim Chi", get("/site/ratings/caro.html"))

        self.import_history("event,date,black,white,result\nLater,2026-11-01,Binh,Dũng,1-0\n")
        self.publish()
        self.gomokud("ctl", "merge-players", "Binh", "Bình")
        self.assertIn(f'url=../{self.address_of("Bình")}', get(f"/site/{self.address_of('Binh')}"))


if __name__ == "__main__":
    harness.main()
