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


class Make(DaemonCase):
    def play_engines(self):
        self.write("league.ini", LEAGUE)
        self.gomokud("run", "league.ini")
        self.gomokud("run", "league.ini", "--replay", "quitter")
        self.gomokud("export", "--format", "sgf", "--out", "league.sgf")
        self.gomokud("import", "--name", "imported", "league.sgf")

    def play_people(self):
        daemon = self.serve()
        daemon.command("create", name="swiss", people="An\t1900\tHuế\nBình\nChi\nDũng\nEm",
                       settings={"format": "swiss", "best_of": 3, "on_paper": True})
        daemon.ctl("bye", "swiss", "Em", 3)
        daemon.ctl("start", "swiss")
        daemon.ctl("game", "swiss", 1, "first")
        daemon.ctl("correct", "swiss", 1, 1, "draw", "misheard")
        daemon.ctl("score", "swiss", 2, 2, 1)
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
        self.play_people()
        (version,), = self.query("PRAGMA user_version")
        fixture = Path(__file__).with_name(f"format-{version}.db")
        self.assertFalse(fixture.exists(), "a released fixture is never made again")
        names = [name for name, in self.query("SELECT name FROM tournament")]
        views = ["standings", "matches", "games", "decisions"]
        known = {"reports": {name: self.report(name) for name in names},
                 "records": {name: self.export(name) for name in names},
                 "views": {view: self.rows(f"SELECT * FROM {view}") for view in views}}
        text = json.dumps(known, ensure_ascii=False)
        fixture.with_suffix(".json").write_text(text + "\n", "utf-8")
        self.query("PRAGMA wal_checkpoint(TRUNCATE)")
        shutil.copy(self.folder / "gomokud.db", fixture)


if __name__ == "__main__":
    harness.main()
