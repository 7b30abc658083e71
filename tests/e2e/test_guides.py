"""Follows the manual word for word: saves the files that a page says to save, and runs each of its
`sh` blocks in order. heavy.installed_guides does the same on the Debian package."""
import os
import re
import shlex
import sqlite3
import subprocess
import textwrap
from contextlib import closing

import harness
from daemon_case import Daemon

BLOCK = re.compile(r"(?:[Ss]ave this as `([^`]+)`:\s*)?^ *```(\w+)\n(.*?)^ *```$", re.M | re.S)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
PAGES = [harness.ROOT / "README.md", *sorted((harness.ROOT / "docs").glob("*.md"))]


class Guides(harness.Case):
    daemon = None

    def serve(self, words):
        """A test listens on loopback only, and on a port that is free."""
        if self.daemon:
            self.daemon.stop()
        self.daemon = Daemon(self, [*words[1:], "--listen", "127.0.0.1:0"])

    def type_in(self, line):
        words = shlex.split(line, comments=True)
        if words[:2] == ["gomokud", "serve"]:
            return self.serve(words)
        path = f"{harness.BUILD}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(["bash", "-o", "pipefail", "-c", line], cwd=self.folder, text=True,
                              env={**os.environ, "PATH": path}, capture_output=True,
                              timeout=3 * harness.PATIENCE)
        self.assertEqual(done.returncode, 0, f"{line}\n{done.stderr}")

    def follow(self, page):
        for name, language, text in BLOCK.findall((harness.ROOT / page).read_text("utf-8")):
            if name:
                self.write(name, text)
            for line in textwrap.dedent(text).splitlines() if language == "sh" else []:
                if not line.startswith("contrib/"):  # they build, and one of them runs this
                    self.type_in(line)

    def front_page(self):
        return (self.folder / "site/index.html").read_text("utf-8")

    def assert_published(self, *words):
        """They are on the site's front page, and every event's page has its standings."""
        for word in words:
            self.assertIn(word, self.front_page())
        events = list(self.folder.glob("site/events/[0-9]*.html"))
        self.assertTrue(events)
        for event in events:
            self.assertRegex(event.read_text("utf-8"), "Standings|Bảng xếp hạng")

    def test_readme(self):
        self.follow("README.md")
        self.assert_published("final", "strong")

    @harness.needs_namespaces
    def test_competition(self):
        self.follow("docs/guide-competition.md")
        self.assert_published("Our course", "Finals")
        final, = self.report("course finals")["matches"]
        self.assertRegex(self.front_page(), f"Winner.*{final['winner']}")
        self.assertEqual([self.report(name)["forfeits"] for name in ("course", "course finals")],
                         [0, 0])
        league = (self.folder / "league-site/index.html").read_text("utf-8")
        self.assertRegex(league, "alpha|beta|gamma")
        self.assertEqual(len(list((self.folder / "games").iterdir())), 6)

    def test_club(self):
        self.follow("docs/guide-club.md")
        self.assert_published("Our club", "Bình")
        self.assertEqual(self.daemon.command("engines")["engines"], ["Sparring"])

    def test_standings(self):
        self.follow("docs/guide-standings.md")
        self.assert_published("Our club", "Winter league")

    def test_quick_start_in_vietnamese(self):
        self.follow("docs/quick-start-vi.md")
        self.assert_published('lang="vi"', "tran")

    def test_migrating(self):
        self.follow("docs/migrating.md")
        self.assertEqual((self.folder / "games.sgf").read_text().count("GM[4]"), 20)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Links(harness.Case):
    def test_every_link_leads_somewhere_and_the_readme_lists_every_page(self):
        for page in PAGES:
            for file, anchor in LINK.findall(page.read_text("utf-8")):
                target = page.parent / file if file else page
                with self.subTest(page=page.name, link=f"{file}#{anchor}"):
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))
        readme = PAGES[0].read_text("utf-8")
        unlisted = [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme]
        self.assertEqual(unlisted, [])


class Database(harness.Case):
    def test_the_page_names_every_table_and_view_and_the_columns_of_the_stable_views(self):
        page = (harness.ROOT / "docs/database.md").read_text("utf-8")
        rows = dict(re.findall(r"^\| `(\w+)` \|(.*)", page.partition("## Tables")[0], re.M))
        with closing(sqlite3.connect(":memory:")) as database:
            for migration in sorted((harness.ROOT / "schema").glob("*.sql")):
                database.executescript(migration.read_text("utf-8"))
            columns = database.execute(
                "SELECT owner.name, part.name FROM sqlite_master owner,"
                " pragma_table_info(owner.name) part"
                " WHERE owner.type IN ('table', 'view') AND owner.name NOT LIKE 'sqlite%'")
            missing = {owner if owner not in rows else f"{owner}.{column}"
                       for owner, column in columns
                       if f"`{column if owner in rows else owner}`" not in rows.get(owner, page)}
        self.assertIn("games", rows)
        self.assertEqual(missing, set())


if __name__ == "__main__":
    harness.main()
