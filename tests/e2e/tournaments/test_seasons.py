"""Seasons: their scoring, their reports and their routes."""
import harness
from daemon_case import DaemonCase
from harness import wait_for

WEEKS = """event,date,black,white,result
week-2,2026-09-11,An,Chi,0-1
week-1,2026-09-04,An,Bình,1-0
week-1,2026-09-04,Chi,=Dũng,1-0
week-3,2026-09-18,An,Black,1-0
"""


class Seasons(DaemonCase):
    def table(self, name="autumn"):
        return [(row["rank"], row["name"], row["points"], row["events"], row["stake"])
                for row in self.report("--season", name)["standings"]]

    def test_bonuses_the_best_events_and_stakes(self):
        self.gomokud("import", "--set", "season=autumn", "--set", "stake=10",
                     self.write("weeks.csv", WEEKS))
        self.assertEqual(self.table(), [(1, "An", 2, 3, 10), (1, "Chi", 2, 2, 20),
                                        (3, "=Dũng", 0, 1, -10), (3, "Bình", 0, 1, -10)])
        daemon = self.serve()
        before = daemon.get("/api/seasons/autumn")
        self.assertEqual(before["tournaments"], ["week-1", "week-2", "week-3"])
        daemon.ctl("season", "autumn", "bonus=1", "dry_run")
        for bad in "9,x", "-1", "1e3", "1," * 101:
            said = self.gomokud("ctl", "season", "autumn", f"bonus={bad}", status=2).stderr
            self.assertIn("no bonus", said)
        self.assertEqual(daemon.get("/api/seasons/autumn"), before)
        daemon.command("season", name="autumn", bonus=[9, 5, 3])
        daemon.ctl("season", "autumn", "best=2")
        self.assertEqual(self.table(), [(1, "An", 18, 3, 10), (1, "Chi", 18, 2, 20),
                                        (3, "=Dũng", 1.5, 1, -10), (3, "Bình", 1.5, 1, -10)])
        self.assertEqual(daemon.get("/api/seasons/autumn"), self.report("--season", "autumn"))

        def printed(*words):
            return self.gomokud("report", "--season", "autumn", *words).stdout
        self.assertRegex(printed(), r"1 +An +18 +16 +3 +\+10 +8 +\(5\) +10\n")
        self.assertIn("3,3,'=Dũng,1.5,1.5,1,-10,1.5,,\n", printed("--format", "csv"))
        self.assertIn("Sổ điểm cược", printed("--format", "html", "--lang", "vi"))
        self.assertIn("## Stake ledger", printed("--format", "markdown"))
        self.gomokud("import", "--set", "season=winter",
                     self.write("last.csv", "event,black,white,result\nweek-3,An,Black,1-0\n"))
        self.assertEqual(daemon.get("/api/seasons"), ["winter", "autumn"])
        self.assertEqual(self.table()[:2], [(1, "Chi", 18, 2, 20), (2, "An", 13, 2, 0)])
        self.assertIn("winter or autumn", self.gomokud("report", "--season", "x", status=2).stderr)
        self.assertEqual(daemon.request("GET", "/api/seasons/x").status, 404)

    def test_a_tournament_and_its_finals_are_one_event(self):
        daemon = self.serve()
        daemon.command("create", name="cup", people="A\nB\nC", settings={
            "format": "round-robin", "best_of": 1, "on_paper": True, "season": "autum",
            "finals.qualifiers": 2})
        daemon.ctl("season", "autumn", "bonus=9,5,3")

        def play(name, winner_of):
            daemon.ctl("start", name)
            for match in wait_for(lambda: self.report(name)["matches"]):
                if not match["bye"]:
                    first = int(match["players"][0] == winner_of(match["players"]))
                    daemon.ctl("score", name, match["match"], first, 1 - first)
        play("cup", min)
        daemon.ctl("set", "cup", "season=autumn")
        season = self.report("--season", "autumn")
        self.assertEqual((season["unfinished"], season["standings"]), (["cup finals"], []))
        play("cup finals", max)
        self.assertEqual(self.table(), [(1, "B", 11, 1, 1), (2, "A", 7, 1, 1), (3, "C", 3, 1, -2)])
        self.assertEqual(daemon.get("/api/seasons"), ["autumn"])


if __name__ == "__main__":
    harness.main()
