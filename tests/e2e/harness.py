"""What the end-to-end tests share: the real binary, a scratch folder, and the test data."""
import functools
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import textwrap
import time
import unittest
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GOMOKUD_BUILD", ROOT / "build")).resolve()
GOMOKUD = BUILD / "gomokud"
SPARRING = BUILD / "pbrain-sparring"
DATA = Path(os.environ.get("GOMOKUD_TEST_DATA", ROOT.parent / "shared" / "data"))
PATIENCE = int(os.environ.get("GOMOKUD_TEST_PATIENCE", 120))  # seconds; only a hang should reach it
SKIPPED = 77  # the exit status that ctest reports as a skip
# Said on some machines and not on others, so the tests pass over it.
MACHINE_WARNING = re.compile(r"^.* PID namespace.*\n", re.M)

needs_data = unittest.skipUnless(DATA.is_dir(), "no test data; set GOMOKUD_TEST_DATA")


@functools.lru_cache(maxsize=None)
def namespace_refusal():
    """Why this machine has no sandbox, in bubblewrap's words; None if it has one."""
    try:
        done = subprocess.run(["bwrap", "--unshare-all", "--unshare-user", "--disable-userns",
                               "--ro-bind", "/", "/", "--proc", "/proc", "true"],
                              capture_output=True, text=True)
    except FileNotFoundError:
        return "bubblewrap is not installed"
    return (done.stderr.strip() or "bubblewrap fails") if done.returncode else None


def needs_namespaces(test):
    """.ci/run fails on the words of this reason, so such a test always runs there."""
    refusal = namespace_refusal()
    return unittest.skipIf(refusal, f"no user namespaces: {refusal}")(test)


def wait_for(look):
    """The first true thing that `look` returns. It looks less often as the wait grows, so as to
    leave a busy machine to the work that is awaited."""
    began = time.monotonic()
    while not (found := look()):
        waited = time.monotonic() - began
        if waited > PATIENCE:
            raise TimeoutError("waited in vain")
        time.sleep(min(0.003 + waited / 8, 0.1))
    return found


class Case(unittest.TestCase):
    """Runs gomokud in a folder of its own, whose path has a space in it."""

    def setUp(self):
        # The engines of a daemon that was killed may write here for a moment longer.
        scratch = tempfile.TemporaryDirectory(prefix="gomokud test ", ignore_cleanup_errors=True)
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).encode()
        path.write_bytes(content)
        return path

    def preloading(self, source):
        """The environment in which gomokud loads this C file of tests/e2e. LD_PRELOAD cannot hold
        the space in the full path."""
        library = self.folder / Path(source).with_suffix(".so").name
        if not library.exists():
            subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library,
                            ROOT / "tests/e2e" / source, "-ldl"], check=True)
        asan = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
        return {**os.environ, "LD_PRELOAD": f"./{library.name}", "ASAN_OPTIONS": asan}

    def gomokud(self, *words, status=0, stdin="", **options):
        done = subprocess.run([GOMOKUD, *map(str, words)], cwd=self.folder, input=stdin,
                              capture_output=True, encoding="utf-8", timeout=PATIENCE, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        done.stderr = MACHINE_WARNING.sub("", done.stderr)
        return done

    def report(self, *words):
        return json.loads(self.gomokud("report", "--format", "json", *words).stdout)

    def export(self, *words):
        return records(self.gomokud("export", "--format", "jsonl", *words).stdout)

    def query(self, sql, *values, db="gomokud.db"):
        with closing(sqlite3.connect(self.folder / db)) as connection, connection:
            return connection.execute(sql, values).fetchall()

    def rows(self, sql):
        """As query(), with the columns' names."""
        with closing(sqlite3.connect(self.folder / "gomokud.db")) as connection:
            connection.row_factory = sqlite3.Row
            return [dict(row) for row in connection.execute(sql)]

    def dump(self):
        with closing(sqlite3.connect(self.folder / "gomokud.db")) as connection:
            connection.execute("BEGIN")
            return list(connection.iterdump())


def next_message(daemon):
    line = daemon.stderr.readline()
    return daemon.stderr.readline() if MACHINE_WARNING.match(line) else line


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def main():
    result = unittest.main(exit=False, verbosity=2).result
    if not result.wasSuccessful():
        sys.exit(1)
    sys.exit(SKIPPED if len(result.skipped) >= result.testsRun else 0)
