"""`serve` as a service: folders of files, reloading, and notices to the service manager."""
import os
import signal
import socket
import sys
import uuid

import harness
from daemon_case import DaemonCase
from harness import wait_for


def engine(name, words=""):
    return f'[engine {name}]\ncommand = "{harness.SPARRING}" --level 1 {words}\n'


class Service(DaemonCase):
    def setUp(self):
        super().setUp()
        (self.folder / "events").mkdir()

    def states(self, daemon):
        return {row["tournament"]: row["state"] for row in daemon.command("status")["tournaments"]}


class Folders(Service):
    def test_a_folder_stands_for_its_ini_files(self):
        for name in ["a.ini", "B.INI", ".hidden.ini", "c.ini~", "below/d.ini"]:
            self.cup(file=f"events/{name}", name=name[0].strip("."))
        self.assertEqual(self.states(self.serve("events")), {"a": "running", "B": "running"})

    def test_only_a_named_file_with_a_mistake_stops_the_start(self):
        self.cup(file="events/bad.ini", size=99)
        self.cup(file="events/good.ini")
        self.cup("[human An]\n[engine gone]\ncommand = ./gone\n", file="events/absent.ini")
        self.gomokud("serve", "events/bad.ini", "--listen", "127.0.0.1:0", status=2)
        daemon = self.serve("events")
        self.assertEqual(self.states(daemon), {"good": "running"})
        self.assertIn("events/bad.ini:3:", daemon.log())
        self.assertIn("events/absent.ini is left out", daemon.log())

    def test_a_pause_outlasts_a_restart(self):
        self.cup(file="events/a.ini")
        self.cup(file="events/b.ini")
        daemon = self.serve("events")
        daemon.ctl("pause", "a")
        daemon.stop()
        self.assertEqual(self.states(self.serve("events")), {"a": "paused", "b": "running"})

    def test_a_change_waits_to_be_accepted(self):
        self.cup(file="events/cup.ini")
        self.serve("events").stop()
        self.cup(file="events/cup.ini", size=17)
        self.gomokud("serve", "events/cup.ini", "--listen", "127.0.0.1:0", status=2)
        for flags, size in [([], "15"), (["--accept-changes"], "17")]:
            daemon = self.serve("events", *flags)
            self.assertEqual(self.states(daemon), {"cup": "running"})
            self.assertEqual(self.query("SELECT value FROM setting WHERE key = 'size'"), [(size,)])
            daemon.stop()


class Reloading(Service):
    def test_a_new_file_is_played(self):
        daemon = self.serve("events")
        self.assertEqual(self.states(daemon), {})
        self.cup(engine("a") + engine("b"), file="events/late.ini", best_of=1)
        self.assertIn('Added "late"', daemon.reload())
        wait_for(lambda: self.states(daemon) == {"late": "finished"})
        self.assertEqual(daemon.command("engines")["engines"], ["a", "b"])
        self.assertNotIn("late", daemon.reload())

    def test_mistakes_and_changes_disturb_no_game(self):
        daemon, black, white = self.begin()
        black.place("h8")
        for change in [{"size": 17}, {"seed": 7}, {"players": "[human An]\n[human Chi]\n"}]:
            self.cup(**change)
            self.assertIn('cup.ini differs from "cup"', daemon.reload())
        self.cup(size=99)
        self.assertIn("cup.ini:3:", daemon.reload())
        (self.folder / "cup.ini").unlink()
        self.assertIn("No such file", daemon.reload())
        white.place("h9")
        self.assertEqual((black.game()["size"], len(black.game()["moves"])), (15, 2))

    def test_the_engines_on_offer_follow_their_file(self):
        self.write("engines.ini", engine("old"))
        daemon = self.serve("--engines", "engines.ini")
        self.write("engines.ini", engine("new"))
        daemon.reload()
        self.assertEqual(daemon.command("engines")["engines"], ["new"])
        self.write("engines.ini", engine("newer") + "colour = red\n")
        self.assertIn("engines.ini:3:", daemon.reload())
        self.assertEqual(daemon.command("engines")["engines"], ["new"])

    def test_it_works_under_nohup(self):
        daemon = self.serve(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        self.assertIn("Reloaded.", daemon.reload())


class Notices(Service):
    def manager(self, address):
        manager = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.addCleanup(manager.close)
        manager.bind(address.replace("@", "\0"))
        manager.settimeout(harness.PATIENCE)
        return manager

    def serve_for(self, address):
        return self.serve("events", env={**os.environ, "NOTIFY_SOCKET": address})

    def test_ready_reloading_and_stopping(self):
        for address in [str(self.folder / "notify"), f"@gomokud-test-{uuid.uuid4()}"]:
            manager, daemon = self.manager(address), self.serve_for(address)
            self.assertEqual(manager.recv(99), b"READY=1")
            daemon.reload()
            self.assertRegex(manager.recv(99), rb"^RELOADING=1\nMONOTONIC_USEC=\d+$")
            self.assertEqual(manager.recv(99), b"READY=1")
            daemon.stop()
            self.assertEqual(manager.recv(99), b"STOPPING=1")

    def test_engines_do_not_inherit_the_socket(self):
        self.write("spy.py", f"""
            import os
            with open("seen", "a") as seen:
                print(*os.environ, file=seen)
            os.execv({str(harness.SPARRING)!r}, ["sparring"])
        """)
        self.cup(f'[human An]\n[engine spy]\ncommand = "{sys.executable}" ../spy.py\n'
                 "directory = .\n", file="events/cup.ini")
        self.serve_for(str(self.folder / "notify"))
        seen = (self.folder / "events" / "seen").read_text().split()
        self.assertIn("PATH", seen)
        self.assertNotIn("NOTIFY_SOCKET", seen)

    def test_it_serves_though_nobody_can_be_told(self):
        for address, message in [(str(self.folder / "gone"), "cannot notify"),
                                 (str(self.folder / ("x" * 200)), "NOTIFY_SOCKET is ignored")]:
            daemon = self.serve_for(address)
            self.assertEqual(self.states(daemon), {})
            daemon.stop()
            self.assertIn(message, daemon.log())


if __name__ == "__main__":
    harness.main()
