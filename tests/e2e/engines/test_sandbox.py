"""`sandbox = yes`, as an engine finds it from the inside."""
import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import unittest

import harness
from engine_case import EngineCase, on, scripted

NOBODY = 65534
PYTHON = shutil.which("python3", path="/usr/bin") or sys.executable

# Each attempt is reported as true if it worked. The engine then exits, and its standard error
# becomes the evidence.
PROBE = """
    import json, os, socket, sys

    def works(attempt):
        try:
            attempt()
            return True
        except (OSError, KeyError):
            return False

    def read(path):
        return works(lambda: open(os.path.join(TOP, path), "rb").read(1))

    def write(path):
        return works(lambda: (open(path, "x").close(), os.remove(path)))

    print("FOUND", json.dumps({
        "database": read("gomokud.db"), "log": read("gomokud.db-wal"),
        "key": read("gomokud.db.key"), "tournament": read("cup.ini"),
        "rival": read("rival/scripted.py"), "home": read("home/secret"),
        "link": works(lambda: open("shortcut").read()),
        "own folder": write("scribble"),
        "network": works(lambda: socket.create_connection(("127.0.0.1", PORT), 60).close()),
        "variable": works(lambda: os.environ["STAND_IN_SECRET"]),
    }), file=sys.stderr)
    sys.exit(9)
"""


def boxed(*words, python=PYTHON, **settings):
    command = shlex.join([str(python), "-S", "engine/scripted.py", *map(str, words)])
    return {"command": command, "sandbox": "yes", **settings}


class Case(EngineCase):
    def setUp(self):
        super().setUp()
        shutil.copytree(self.engine_folder, self.folder / "rival")
        self.rival = {"command": shlex.join([PYTHON, "-S", "rival/scripted.py"])}

    def evidence(self, engine, **options):
        """Of one game, which `engine` must forfeit."""
        self.tournament(engine, self.rival)
        self.gomokud("run", "cup.ini", **options)
        return self.gomokud("evidence", "--engine", "a", **options).stdout

    def refusal(self, engine, *words, rival=None, **options):
        self.tournament(engine, rival or self.rival, broken="exclude")
        return self.gomokud("run", "cup.ini", *words, status=2, **options).stderr


@harness.needs_namespaces
class Inside(Case):
    def found(self, code, engine=boxed, **options):
        self.write("engine/probe.py", code)
        evidence = self.evidence(engine("--on", "move", "exec(open('probe.py').read())"), **options)
        self.assertIn("FOUND ", evidence)
        return json.loads(evidence.split("FOUND ")[1].splitlines()[0])

    def attempts(self, sandbox):
        server = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(server.close)
        self.write("gomokud.db.key", "stand-in")
        (self.engine_folder / "shortcut").symlink_to(self.write("home/secret", "stand-in"))
        # By way of its own folder, which is right wherever the sandbox has put that.
        code = f"\n    TOP, PORT = '..', {server.getsockname()[1]}" + PROBE
        environment = {**os.environ, "HOME": str(self.folder / "home"), "STAND_IN_SECRET": "1"}
        return self.found(code, lambda *words: boxed(*words, sandbox=sandbox), env=environment)

    def test_every_attempt_fails(self):
        attempts = self.attempts("yes")
        self.assertEqual(attempts, dict.fromkeys(attempts, False))

    def test_every_attempt_works_without_it(self):
        attempts = self.attempts("no")
        self.assertEqual(attempts, dict.fromkeys(attempts, True))

    def test_what_it_is_left_with(self):
        found = self.found("""
            status = dict(line.split(":", 1) for line in open("/proc/self/status"))
            mounts = [line.split()[1] for line in open("/proc/mounts")]
            import json
            print("FOUND", json.dumps({
                "capabilities": int(status["CapEff"], 16) | int(status["CapBnd"], 16),
                "processes": sum(name.isdigit() for name in os.listdir("/proc")),
                "host": os.uname().nodename,
                "variables": [key for key in sorted(os.environ) if key[0] != "L" and key != "PWD"],
                "writable": sorted(path for path in mounts
                                   if os.path.isdir(path) and os.access(path, os.W_OK)
                                   and path not in ("/proc", "/dev/pts")),
                "one folder": all(os.path.samefile(path, os.environ["HOME"])
                                  for path in ("/tmp", "/dev/shm", os.environ["TMPDIR"])),
            }), file=sys.stderr)
            sys.exit(9)
            """, lambda *words: boxed(*words, **{"env.STYLE": "bold"}))
        self.assertEqual(found, {
            "capabilities": 0, "processes": 2, "host": "sandbox", "one folder": True,
            "variables": ["GOMOKUD_RULE", "HOME", "PATH", "STYLE", "TMPDIR"],
            "writable": ["/dev/shm", "/private", "/tmp"]})

    def test_each_entry_has_a_private_folder_that_lasts(self):
        engine = boxed("--log", "/private/heard")
        self.assert_played_out(self.play(engines={"../Lê An": engine, "../Lé An": engine}, games=2))
        logs = list(self.folder.glob("gomokud.db.engines/*/*/heard"))
        self.assertEqual(len(logs), 2)
        for log in logs:
            self.assertEqual(log.read_text().count("INFO folder /private\n"), 2)

    def test_a_signal_is_reported_as_one(self):
        self.assertIn("signal 11", self.evidence(boxed("--on", "move", "die()")))

    def test_an_exit_status_is_not_taken_for_a_signal(self):
        self.assertIn("exit status 139", self.evidence(boxed("--on", "move", "sys.exit(139)")))

    def test_closing_its_output_is_a_crash(self):
        self.assertIn("closed its output",
                      self.evidence(boxed("--on", "move", "os.close(1), hang()")))

    def test_memory_is_limited(self):
        glutton = boxed("--on", "move", "x = b'x' * (300 << 20); hang()", memory="64M")
        self.assertIn("over its memory limit", self.evidence(glutton))

    def test_the_cpu_time_of_a_killed_engine_is_kept(self):
        spins = on("move", """
            until = time.process_time() + 0.3
            while time.process_time() < until: pass
            print("99,99", flush=True)
            time.sleep(600)""")
        self.assertIn("illegal-move", self.evidence(boxed(*spins)))
        self.assertGreaterEqual(self.query("SELECT opener_cpu_ms FROM game")[0][0], 300)

    def test_it_is_suspended_and_pinned(self):
        notes = on("launch", """
            import signal
            woke = open('/tmp/woke', 'ab', 0)
            signal.signal(signal.SIGCONT,
                          lambda *_: woke.write(b'%d ' % len(os.sched_getaffinity(0))))""")
        engine = boxed(*notes, suspend="yes", memory="64M")
        cores = len(os.sched_getaffinity(0))
        self.assert_played_out(self.play(engine, self.rival, pin="yes", concurrency=cores))
        woke, = self.folder.glob("gomokud.db.engines/*/*/woke")
        self.assertEqual(woke.read_text().split()[-1], "1")

    def test_a_full_folder_is_a_forfeit_and_never_reaches_the_disk(self):
        fills = on("move", """
            import tempfile
            open('/private/litter', 'w').close()
            nameless = tempfile.TemporaryFile(buffering=0)
            try:
                for _ in range(50): nameless.write(bytes(100000))
            except OSError: hang()""")
        self.assertRegex(self.evidence(boxed(*fills, disk="1MiB")),
                         "(?s)disk.*more in its private folder.*over its disk limit")
        self.assertEqual(self.query("SELECT reason FROM game"), [("disk",)])
        self.assertEqual(list(self.folder.glob("gomokud.db.engines/*/*/*")), [])

    def test_processes_are_limited(self):
        forks = on("move", """
            try:
                for _ in range(12):
                    if os.fork() == 0: break
            except OSError: pass
            hang()""")
        self.assertIn("more processes and threads", self.evidence(boxed(*forks, processes=8)))

    def test_a_virtual_environment(self):
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", self.folder / "venv"],
                       check=True)
        packages, = self.folder.glob("venv/lib/*/site-packages")
        (packages / "only_here.py").touch()
        command = "venv/bin/python engine/scripted.py --on launch 'import only_here'"
        self.assert_played_out(self.play({"command": command, "sandbox": "yes"}, self.rival))

    def test_a_python_behind_a_shim(self):
        shim = self.write("manager/shims/python3", f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
        shim.chmod(0o755)
        self.assert_played_out(self.play(boxed(python=shim), self.rival))

    def test_a_folder_reached_through_a_link(self):
        (self.folder / "current").symlink_to("rival/../engine")
        engine = {"command": f"{PYTHON} current/scripted.py", "sandbox": "yes"}
        self.assert_played_out(self.play(engine, self.rival))

    def test_an_engine_among_an_interpreters_files_is_hidden(self):
        (self.folder / "kit/bin").mkdir(parents=True)
        self.write("kit/lib/plain", "")
        shutil.copytree(self.engine_folder, self.folder / "kit/lib/rival")
        self.rival = {"command": f"{PYTHON} kit/lib/rival/scripted.py"}
        code = "print('FOUND', [len(os.listdir('../kit/lib' + s)) for s in ('', '/rival')]," \
               " file=sys.stderr); sys.exit(9)"
        path = {"env.PATH": self.folder / "kit/bin"}
        self.assertEqual(self.found(code, lambda *words: boxed(*words, **path)), [2, 0])


@unittest.skipUnless(os.geteuid() == 0, "only root can be another user")
class InsideAsAnOrdinaryUser(Inside):
    def gomokud(self, *words, status=0, **options):
        program = self.folder / "gomokud"
        if not program.exists():
            shutil.copy(harness.GOMOKUD, program)
        for path in [self.folder, *self.folder.rglob("*")]:
            os.chown(path, NOBODY, NOBODY, follow_symlinks=False)
        done = subprocess.run([program, *words], cwd=self.folder, capture_output=True, text=True,
                              user=NOBODY, group=NOBODY, extra_groups=[],
                              timeout=harness.PATIENCE, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    # These use the Python that runs the tests, which may be root's alone.
    test_a_virtual_environment = test_a_python_behind_a_shim = None


@harness.needs_namespaces
class Limits(Case):
    def test_a_folder_within_its_quota_lasts(self):
        counts = on("move1", "open('/tmp/games', 'ab', 0).write(bytes(300000))")
        engine = boxed(*counts, disk="2MiB", processes=1)
        self.assert_played_out(self.play(engine, self.rival, games=3))
        kept, = self.folder.glob("gomokud.db.engines/*/*/games")
        self.assertEqual(kept.stat().st_size, 900000)
        refusal = self.gomokud("run", "cup.ini", "--set", "games=4", "--accept-changes",
                               "--set", "engine.a.disk=500KiB", status=2).stderr
        self.assertIn("already holds more than `disk` allows", refusal)

    def test_system_calls_are_filtered(self):
        tries = on("move", """
            import errno, socket
            for attempt in lambda: os.memfd_create('x'), lambda: socket.socket(socket.AF_PACKET):
                try: attempt()
                except OSError as error: print(errno.errorcode[error.errno], file=sys.stderr)
            sys.exit(9)""")
        self.assertRegex(self.evidence(boxed(*tries)), r"ENOSYS\s+EAFNOSUPPORT")

    def test_nothing_of_one_game_runs_on_in_the_next(self):
        leaves = on("move1", """
            print(sum(map(str.isdigit, os.listdir('/proc'))), file=open('/tmp/seen', 'a'))
            if os.fork() == 0: os.setsid(); hang()""")
        engine = boxed(*leaves, suspend="yes", start_ahead="no")
        self.assert_played_out(self.play(engine, self.rival, games=3))
        seen, = self.folder.glob("gomokud.db.engines/*/*/seen")
        self.assertEqual(seen.read_text().split(), ["2"] * 3)

    def test_an_engine_without_a_pid_namespace_is_told_of_once(self):
        self.tournament(games=2)
        refusing = ["bwrap", "--unshare-user", "--disable-userns", "--cap-drop", "ALL",
                    "--dev-bind", "/", "/"]
        for before, database, count in (refusing, "refused.db", 1), ([], "allowed.db", 0):
            done = subprocess.run([*before, harness.GOMOKUD, "run", "cup.ini", "--db", database],
                                  cwd=self.folder, capture_output=True, text=True, check=True,
                                  timeout=harness.PATIENCE)
            self.assertEqual(done.stderr.count("no PID namespace"), count)


@harness.needs_namespaces
class Refusals(Case):
    def test_the_database_in_its_folder(self):
        (self.folder / "data").symlink_to("engine")
        self.assertRegex(self.refusal(boxed(), "--db", "data/cup.db"),
                         "engine a: its folder .* holds the database .* a folder of its own")

    def test_the_key_in_its_folder(self):
        (self.folder / "gomokud.db.key").symlink_to(self.write("engine/key", "stand-in"))
        self.assertIn("holds the key file", self.refusal(boxed()))

    def test_the_home_in_its_folder(self):
        self.assertIn("holds your home",
                      self.refusal(boxed(), env={**os.environ, "HOME": str(self.engine_folder)}))

    def test_the_tournament_file_in_its_folder(self):
        (self.folder / "cup.ini").symlink_to("engine/cup.ini")
        self.assertIn("holds the tournament file", self.refusal(
            {"command": shlex.join([PYTHON, str(self.engine_folder / "scripted.py")]),
             "sandbox": "yes"}, rival=scripted()))

    def test_another_engine_in_its_folder(self):
        (self.folder / "rival/link.py").symlink_to(self.write("engine/deep/other.py", ""))
        self.assertIn("holds the engine b",
                      self.refusal(boxed(), rival={"command": "rival/link.py"}))

    def test_the_database_among_an_interpreters_files(self):
        (self.folder / "kit/bin").mkdir(parents=True)
        engine = boxed(**{"env.PATH": self.folder / "kit/bin"})
        self.assertIn("put it elsewhere", self.refusal(engine, "--db", "kit/bin/cup.db"))


class WithoutBubblewrap(Case):
    def test_a_limit_needs_the_sandbox(self):
        self.assertRegex(self.refusal(scripted(disk="70MB")),
                         r"cup.ini:\d+: `disk` is a limit of the sandbox")

    def test_missing(self):
        self.assertIn("install the package bubblewrap",
                      self.refusal(boxed(), env={**os.environ, "PATH": str(self.engine_folder)}))

    def test_failing(self):
        self.write("bin/bwrap", "#!/bin/sh\necho 'bwrap: no namespaces' >&2; exit 1").chmod(0o755)
        self.assertRegex(self.refusal(boxed(), env={**os.environ, "PATH": f"{self.folder}/bin"}),
                         "user namespaces.*/etc/apparmor.d/gomokud.*bwrap: no namespaces")


if __name__ == "__main__":
    harness.main()
