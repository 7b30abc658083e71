"""Makes the fixture of the present format version, with the programs in GOMOKUD_BUILD: a database
with every kind of fact in it, and what this release reads from it. Run it once for each release:

    PYTHONPATH=tests/e2e python3 tests/store/releases/make.py
"""
import json
import shutil
from pathlib import Path

import harness
from daemon_case import DaemonCase

LEAGUE = """\
    format = round-robin
    rule = standard
    size = 15
    games = 2
    seed = 1
    [engines]
    log = yes
    messages = yes
    [engine three]
    command = pbrain-sparring --level 3 --seed 1
    [engine one]
    command = pbrain-sparring --level 1 --seed 1
    log = no
    [engine quitter]
    command = sh -c 'read -r line; echo OK; read -r line; echo giving up >&2; exit 3'
    swap2 = assisted
    """
LADDER = """\
    format = ladder
    rule = freestyle
    size = 12
    opening = standard
    ladder_games = 2
    seed = 1
    [engine rebuilt]
    command = ./rebuilt
    [engine steady]
    command = pbrain-sparring --level 2 --seed 1
    """
VIEWS = ["standings", "matches", "games", "decisions", "players", "entries", "versions",
         "game_versions", "tournament_days", "tournament_seasons"]


class Make(DaemonCase):
    def play_engines(self):
        self.write("league.ini", LEAGUE)
        self.gomokud("run", "league.ini")
        self.gomokud("run", "league.ini", "--replay", "one")
        self.gomokud("export", "--format", "sgf", "--out", "league.sgf")
        self.gomokud("import", "--name", "imported", "league.sgf")

    def play_versions(self):
        self.write("ladder.ini", LADDER)
        for level in 1, 3:
            script = f"#!/bin/sh\nexec '{harness.SPARRING}' --level {level}\n"
            self.write("rebuilt", script).chmod(0o755)
            self.gomokud("run", "ladder.ini")

    def play_season(self, daemon):
        """A team event and groups with their finals, all of them at real boards."""
        common = {"format": "round-robin", "best_of": 1, "on_paper": True, "season": "autumn"}
        people = "Name,Club\nAn,Huế\nBình,Huế\nChi,Vinh\nDũng,Vinh"
        daemon.command("create", name="teams", people=people,
                       settings={**common, "boards": 2, "date": "2026-10-03"})
        daemon.command("lineup", tournament="teams", team="Huế", players=["Bình", "An"])
        daemon.command("create", name="groups", people=people, settings={
            **common, "groups": 2, "finals.qualifiers": 2, "date": "2026-10-10"})
        for name, matches in ("teams", 2), ("groups", 2), ("groups finals", 1):
            daemon.ctl("start", name)
            for match in range(1, matches + 1):
                daemon.ctl("game", name, match, "first")
        daemon.ctl("season", "autumn", "bonus=3,1")

    def play_people(self):
        daemon = self.serve()
        daemon.command("create", name="swiss", people="An\t1900\tHuế\nBình\nChi\nDũng\nEm",
                       settings={"format": "swiss", "best_of": 3, "on_paper": True})
        daemon.ctl("bye", "swiss", "Em", 3)
        daemon.ctl("start", "swiss")
        daemon.ctl("game", "swiss", 1, "first")
        daemon.ctl("correct", "swiss", 1, 1, "draw", "misheard")
        daemon.ctl("score", "swiss", 2, 2, 1)
        self.play_season(daemon)
        daemon.command("create", name="phones", people="An\nBình")
        daemon.ctl("start", "phones")
        an, binh = daemon.players("phones").values()
        an.act("ready")
        binh.act("ready")
        an.place("j10", "k11", "h9")
        binh.act("choose", colour="black")
        daemon.stop()

    def test_make(self):
        self.play_engines()
        self.play_versions()
        self.play_people()
        (version,), = self.query("PRAGMA user_version")
        fixture = Path(__file__).with_name(f"format-{version}.db")
        self.assertFalse(fixture.exists(), "a released fixture is never made again")
        names = [name for name, in self.query("SELECT name FROM tournament")]
        known = {"reports": {name: self.report(name) for name in names},
                 "records": {name: self.export(name) for name in names},
                 "views": {view: self.rows(f"SELECT * FROM {view}") for view in VIEWS},
                 "seasons": {"autumn": json.loads(self.gomokud(
                     "report", "--season", "autumn", "--format", "json").stdout)}}
        text = json.dumps(known, ensure_ascii=False)
        fixture.with_suffix(".json").write_text(text + "\n", "utf-8")
        self.query("PRAGMA wal_checkpoint(TRUNCATE)")
        shutil.copy(self.folder / "gomokud.db", fixture)


if __name__ == "__main__":
    harness.main()
