"""Starting and stopping `serve`, its addresses, and its key."""
import os
import pty
import re
import socket
import subprocess
import time
import unittest

import harness
from daemon_case import DaemonCase


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


class Addresses(DaemonCase):
    def test_loopback_comes_with_a_warning(self):
        daemon = self.serve(self.cup())
        self.assertRegex(daemon.links()["An"],
                         rf"^http://127.0.0.1:{daemon.port}/play#[\w-]{{32}}$")
        warning = daemon.command("status")["warning"]
        self.assertIn(f"--listen 0.0.0.0:{daemon.port}", warning)
        self.assertIn(warning, daemon.log())

    def test_links_start_with_the_public_url(self):
        daemon = self.serve(self.cup(), "--public-url", "https://example.org/caro/")
        self.assertRegex(daemon.links()["An"], "^https://example.org/caro/play#")
        self.assertIsNone(daemon.command("status")["warning"])

    @unittest.skipUnless(has_ipv6(), "no IPv6 on loopback")
    def test_ipv6(self):
        daemon = self.serve(self.cup(), "--listen", "[::1]:0")
        self.assertTrue(daemon.links()["An"].startswith(f"http://[::1]:{daemon.port}/play#"))
        self.assertEqual(daemon.players()["An"].me()["name"], "An")

    def test_bad_addresses_are_refused(self):
        for flag, values in {"--listen": ["8719", "127.0.0.1:", "127.0.0.1:65536", "::1"],
                             "--public-url": ["example.org", "https://", "http://a/#b"]}.items():
            for value in values:
                self.assertIn(flag, self.gomokud("serve", flag, value, status=2).stderr)

    def test_a_taken_port_fails_before_anything_is_written(self):
        with socket.create_server(("127.0.0.1", 0)) as other:
            place = f"127.0.0.1:{other.getsockname()[1]}"
            done = self.gomokud("serve", self.cup(), "--listen", place, status=1)
        self.assertIn(f"cannot listen on {place}", done.stderr)
        self.assertFalse((self.folder / "gomokud.db").exists())

    def test_a_terminal_is_shown_the_links(self):
        ours, theirs = pty.openpty()
        words = [harness.GOMOKUD, "run", self.cup(), "--listen", "127.0.0.1:0"]
        with subprocess.Popen(words, cwd=self.folder, stdout=subprocess.DEVNULL,
                              stderr=theirs) as process, open(ours, encoding="utf-8") as terminal:
            os.close(theirs)
            shown = ""
            try:
                while "Bình: " not in shown:
                    shown += terminal.readline()
                links = self.gomokud("ctl", "links").stdout + self.gomokud("ctl", "link").stdout
            finally:
                process.kill()
        self.assertCountEqual(re.findall(r"http\S+#[\w-]+", shown),
                              re.findall(r"http\S+#[\w-]+", links))


class Stopping(DaemonCase):
    def test_the_answer_to_stop_arrives(self):
        for stop in (lambda daemon: daemon.command("stop"), lambda daemon: daemon.ctl("stop")):
            daemon = self.serve(self.cup())
            self.assertTrue(stop(daemon))
            self.assertEqual(daemon.wait(), "")

    def test_further_signals_do_not_spoil_the_exit(self):
        daemon = self.serve(self.cup())
        deadline = time.monotonic() + harness.PATIENCE
        while daemon.process.poll() is None and time.monotonic() < deadline:
            daemon.process.terminate()
        daemon.wait()

    def test_a_signal_keeps_the_game_and_tells_the_spectators(self):
        daemon, an, _ = self.begin()
        an.place("h8")
        events = daemon.events()
        daemon.stop()
        self.assertEqual(events.until("gone"), {"tournament": "cup", "match": 1, "game": 1})
        an.daemon = self.serve("cup.ini")
        self.assertEqual(an.game()["moves"], ["h8"])


class Keys(DaemonCase):
    def test_no_token_is_written_anywhere(self):
        daemon, an, binh = self.begin()
        tokens = [an.token, binh.token, daemon.organiser()]
        events = daemon.events()
        an.place("h8")
        daemon.command("links", tournament="cup")
        daemon.request("POST", "/api/commands", an.token, b"{")
        texts = [an.act("resign"), events.until("live"), events.until("result"),
                 daemon.command("status", tournament="cup"), daemon.get("/api/tournaments/cup"),
                 daemon.get("/api/tournaments/cup/report.html"), self.export()]
        texts += [file.read_bytes() for file in self.folder.iterdir() if file.is_file()]
        texts += [daemon.stop(), daemon.log()]
        for token in tokens:
            self.assertNotIn(token, str(texts))
        self.assertIn("`gomokud ctl link`", daemon.log())

    def test_renewing_shuts_out_only_that_link(self):
        daemon, an, binh = self.begin()
        organiser = daemon.organiser()
        daemon.command("renew", tournament="cup", player="An")
        daemon.command("renew")
        daemon.kill()
        daemon = self.serve()
        self.assertEqual([daemon.request("GET", "/api/me", token).status for token in (
            an.token, organiser, binh.token, daemon.players()["An"].token, daemon.organiser())],
            [401, 401, 200, 200, 403])

    def test_a_token_cannot_be_turned_into_the_opponents(self):
        daemon, an, binh = self.begin()
        for cut in range(1, len(an.token)):
            mixed = an.token[:cut] + binh.token[cut:]
            if mixed not in (an.token, binh.token):
                self.assertEqual(daemon.request("GET", "/api/me", mixed).status, 401)

    def test_the_key_file_is_private_and_is_never_replaced(self):
        key = self.folder / "gomokud.db.key"
        self.serve(umask=0).stop()
        self.assertEqual(key.stat().st_mode & 0o777, 0o600)
        key.chmod(0o644)
        self.assertIn("was open to other users", (daemon := self.serve()).log())
        daemon.stop()
        self.assertEqual(key.stat().st_mode & 0o777, 0o600)
        key.write_bytes(b"short")
        done = self.gomokud("serve", "--listen", "127.0.0.1:0", status=2)
        self.assertIn("is not a key file", done.stderr)
        self.assertEqual(key.read_bytes(), b"short")


if __name__ == "__main__":
    harness.main()
