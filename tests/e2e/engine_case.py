"""Tournaments between scripted engines, for the tests of `gomokud run`."""
import shlex
import shutil
import subprocess
import sys
import textwrap
from contextlib import suppress
from pathlib import Path

import harness


def scripted(*words, **settings):
    """The settings of an engine that runs scripted.py with these arguments."""
    return {"command": shlex.join([sys.executable, "-S", "engine/scripted.py", *map(str, words)]),
            **settings}


def on(event, code):
    """Arguments that make a scripted engine run this Python at that event."""
    return "--on", event, f"exec({textwrap.dedent(code)!r})"


def sparring(level, seed=1, **settings):
    words = [harness.SPARRING, "--level", level, "--seed", seed]
    return {"command": shlex.join(map(str, words)), **settings}


def section(title, settings):
    return f"[{title}]\n" + "".join(f"{key} = {value}\n" for key, value in settings.items()
                                    if value is not None)


def winner(game):
    return {"1-0": game["black"], "0-1": game["white"]}.get(game["result"])


class EngineCase(harness.Case):
    def setUp(self):
        super().setUp()
        self.engine_folder = self.folder / "engine"
        self.engine_folder.mkdir()
        shutil.copy(Path(__file__).with_name("scripted.py"), self.engine_folder)

    def tournament(self, a=None, b=None, engines=None, **settings):
        """Writes cup.ini. By default it is one short game, with the standard opening."""
        settings = {"rule": "freestyle", "size": 15, "opening": "standard", "move_limit": 20,
                    "games": None if "best_of" in settings else 1, "seed": 1, **settings}
        engines = engines or {"a": a or scripted(), "b": b or scripted()}
        return self.write("cup.ini", section("tournament", settings) + "".join(
            section(f"engine {name}", engine) for name, engine in engines.items()))

    def play(self, *players, **settings):
        """Runs such a tournament, and returns its records in the order of their numbers."""
        self.tournament(*players, **settings)
        games = harness.records(self.gomokud("run", "cup.ini", "--json").stdout)
        return sorted(games, key=lambda game: (game["match"], game["game"]))

    def start(self, *words, **options):
        """Starts the daemon in the background; it is killed at the end of the test."""
        daemon = subprocess.Popen([harness.GOMOKUD, *(words or ["run", "cup.ini", "--json"])],
                                  cwd=self.folder, stdin=subprocess.DEVNULL, encoding="utf-8",
                                  stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)
        self.addCleanup(daemon.__exit__, None, None, None)
        self.addCleanup(daemon.kill)
        return daemon

    def received(self, log):
        """The lines that an engine with `--log LOG` received."""
        path = self.engine_folder / log
        return path.read_text().splitlines() if path.exists() else []

    def engine_processes(self):
        """The ids of all live processes that run in the engines' folder."""
        found = []
        for entry in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if (entry / "cwd").readlink() == self.engine_folder:
                    found.append(int(entry.name))
        return found

    def assert_played_out(self, games):
        self.assertEqual({game["reason"] for game in games}, {"move-limit"}, games)

    def assert_lost(self, game, loser, reason):
        other = game["white"] if game["black"] == loser else game["black"]
        self.assertEqual((winner(game), game["reason"]), (other, reason), game)
