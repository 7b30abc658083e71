"""Windows programs: the sparring engine, built by MinGW and run through Wine."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import harness
from engine_case import EngineCase, sparring
from harness import wait_for

COMPILER = "x86_64-w64-mingw32-gcc"
LIMITS = {"memory": "32M", "suspend": "yes"}


def compile_for_windows(program, *sources):
    subprocess.run([COMPILER, "-std=c17", "-O1", "-I", harness.ROOT, "-o", program, *sources],
                   check=True)


@harness.needs_namespaces
@unittest.skipUnless(all(map(shutil.which, [COMPILER, "wine"])), "needs MinGW and Wine")
class Wine(EngineCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.shared = Path(scratch.name)
        sources = [*harness.ROOT.glob("contrib/sparring/*.c"),
                   *harness.ROOT.glob("arbiter/game/*.c"),
                   *harness.ROOT.glob("arbiter/support/*.c")]
        compile_for_windows(cls.shared / "sparring.exe", *sources)
        (cls.shared / "wine").mkdir()

    def setUp(self):
        super().setUp()
        shutil.copy(self.shared / "sparring.exe", self.engine_folder / "pbrain sparring.EXE")
        self.prefixes = self.folder / "gomokud.db.wine"
        self.prefixes.symlink_to(self.shared / "wine")  # the template takes long to make

    def windows(self, runner="", **settings):
        return {"command": f'{runner} "engine/pbrain sparring.EXE" --level 1', **settings}

    def assert_played(self, games, count):
        self.assertEqual(len(games), count)
        self.assertLessEqual({game["reason"] for game in games}, {"five", "move-limit"}, games)

    def test_four_processes_at_once(self):
        games = self.play(self.windows(), self.windows("wine"), games=4, concurrency=2)
        self.assert_played(games, 4)
        self.assertGreaterEqual(len(list(self.prefixes.glob("*/slot-*"))), 2)

    def test_under_every_limit(self):
        boxed = self.windows(sandbox="yes", disk="1MiB", processes=4, **LIMITS)
        games = self.play(boxed, self.windows(**LIMITS), games=2, pin="yes")
        self.assert_played(games, 2)

    def test_no_litter_is_left_by_each_start(self):
        (self.folder / "tmp").mkdir()
        self.tournament(self.windows(sandbox="yes"), self.windows(), games=2)
        self.gomokud("run", "cup.ini", env={**os.environ, "TMPDIR": str(self.folder / "tmp")})
        self.assertLessEqual(len(list(self.folder.glob("tmp/*"))), 1)  # from making the template
        self.assertEqual(list(self.folder.glob("gomokud.db.engines/*/*/wine*")), [])

    def test_reused_in_the_sandbox(self):
        engine = self.windows(sandbox="yes", reuse="yes")
        self.assert_played(self.play(engine, engine, games=4, concurrency=2), 4)

    def test_two_daemons_share_a_template(self):
        self.tournament(self.windows(), sparring(1), games=2)
        (self.folder / "other.db.wine").symlink_to(self.shared / "wine")
        for daemon in [self.start(), self.start("run", "cup.ini", "--json", "--db", "other.db")]:
            self.assert_played(harness.records(daemon.communicate(timeout=harness.PATIENCE)[0]), 2)

    def test_a_template_cut_short_is_made_again_and_then_kept(self):
        self.prefixes.unlink()
        self.tournament(self.windows(), sparring(1))
        daemon = self.start()
        wait_for(lambda: list(self.prefixes.glob("*/template/drive_c/windows/system32/*")))
        daemon.kill()
        daemon.wait()
        self.assertIn("Making a Wine prefix", self.gomokud("run", "cup.ini").stderr)
        self.assertNotIn("Making", self.gomokud("run", "cup.ini", "--set", "name=again").stderr)
        self.assert_played(self.export("cup"), 1)

    def test_a_crash_is_not_left_waiting_for_a_debugger(self):
        source = self.write("crash.c", "int main(void) { return *(volatile int *)0; }")
        compile_for_windows(self.engine_folder / "crash.exe", source)
        self.tournament({"command": "engine/crash.exe", "sandbox": "yes"}, self.windows())
        self.assertIn("holds the engine b", self.gomokud("run", "cup.ini", status=2).stderr)
        self.tournament({"command": "engine/crash.exe", "sandbox": "yes"}, sparring(1))
        self.assertIn("Unhandled page fault", self.gomokud("run", "cup.ini", status=2).stderr)

    def test_a_shared_prefix_is_refused(self):
        self.tournament(self.windows(**{"env.WINEPREFIX": self.folder / "mine"}), sparring(1))
        self.assertIn("remove env.WINEPREFIX", self.gomokud("run", "cup.ini", status=2).stderr)


if __name__ == "__main__":
    harness.main()
