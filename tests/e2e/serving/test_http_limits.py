"""What a daemon does with too much, too slow and too many. All the load is on loopback."""
import re
import resource
import select
import time
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import harness
from daemon_case import DaemonCase
from engine_case import section, sparring
from harness import wait_for

MIB = 1 << 20
WATCH = b"GET /api/events HTTP/1.1\r\n\r\n"


def few_descriptors():
    resource.setrlimit(resource.RLIMIT_NOFILE, (300, 300))


def read_until(connection, wanted):
    received = b""
    while wanted not in received:
        more = connection.recv(1 << 16)
        assert more, received
        received += more
    return received


def is_closed(connection):
    try:
        return bool(select.select([connection], [], [], 0)[0]) and not connection.recv(1 << 16)
    except ConnectionError:
        return True


class Limits(DaemonCase):
    def watch(self, daemon):
        connection = daemon.socket()
        connection.sendall(WATCH)
        return connection, int(read_until(connection, b"\r\n").split()[1])

    def test_sizes(self):
        daemon = self.serve()
        token = daemon.organiser()
        for size in (4 * MIB + 1, 6 * MIB):
            answer = daemon.request("POST", "/api/commands", token, b" " * size)
            self.assertEqual(answer.status, 413)
        self.assertIn(daemon.request("GET", "/api/tournaments", Pad="x" * 17000).status, (400, 413))
        people = "\n".join(f"{number} {'ễ' * 30}" for number in range(5000))
        daemon.command("create", name="open", people=people, settings={"format": "swiss"})
        self.assertEqual(daemon.get("/api/tournaments")[0]["players"], 5000)

    def test_slow_requests_are_dropped_but_a_quiet_stream_is_not(self):
        daemon = self.serve()
        stream, _ = self.watch(daemon)
        slow = [daemon.socket(), daemon.socket()]
        slow[0].sendall(b"GET / HTTP/1.1\r\nSlow: ")
        slow[1].sendall(b"POST /api/me HTTP/1.1\r\nContent-Length: 4000\r\n\r\n")

        def trickle():
            time.sleep(0.2)
            for connection in slow:
                with suppress(ConnectionError):
                    connection.send(b"x")
            return all(map(is_closed, slow))

        wait_for(trickle)
        read_until(stream, b": alive")

    def test_a_body_is_never_taken_for_a_request(self):
        daemon = self.serve()
        inner = b"GET /api/me HTTP/1.1\r\nConnection: close\r\n\r\n"
        for method in (b"GET", b"HEAD", b"TRACE", b"ODD"):
            connection = daemon.socket()
            connection.sendall(b"%s /none HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s"
                               b"GET /none HTTP/1.0\r\n\r\n" % (method, len(inner), inner))
            with connection.makefile("rb") as answers:
                self.assertRegex(text := answers.read(), b"^HTTP/1.1 40[04] ")
            self.assertNotIn(b" 401 ", text)

    def test_a_stream_cannot_be_used_to_fill_the_memory(self):
        stream, _ = self.watch(self.serve())
        with self.assertRaises(ConnectionError):
            for _ in range(64):
                stream.sendall(b"x" * MIB)

    def test_unfinished_uploads_make_room_for_new_ones(self):
        daemon = self.serve()
        uploads = [daemon.socket() for _ in range(10)]
        for upload in uploads:
            upload.sendall(b"POST /api/commands HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s"
                           % (4 * MIB, b" " * (4 * MIB - 1)))
        wait_for(lambda: is_closed(uploads[0]))
        uploads[-1].sendall(b" ")
        self.assertIn(b" 401 ", read_until(uploads[-1], b"\r\n"))

    def test_a_crowd_keeps_out_neither_players_nor_engines(self):
        daemon = self.serve(self.cup("[human An]\n" + section("engine b", sparring(1))),
                            preexec_fn=few_descriptors)
        (an,) = daemon.players().values()
        statuses = [self.watch(daemon)[1] for _ in range(250)]
        self.assertEqual((statuses[0], statuses[-1]), (200, 429))
        for _ in range(400):
            daemon.socket()
        an.act("ready")
        an.place("h8")
        wait_for(lambda: len(an.game()["moves"]) == 2)
        self.assertEqual(daemon.command("status")["tournaments"][0]["under_way"], 1)

    def test_it_rests_while_it_is_out_of_descriptors(self):
        daemon = self.serve()
        process = daemon.process.pid
        limits = resource.prlimit(process, resource.RLIMIT_NOFILE)
        resource.prlimit(process, resource.RLIMIT_NOFILE, (8, limits[1]))
        waiting = daemon.socket()
        waiting.sendall(b"GET /api/me HTTP/1.1\r\n\r\n")

        def ticks():
            return sum(map(int, Path(f"/proc/{process}/stat").read_text().split()[13:15]))

        before = ticks()
        time.sleep(1)
        self.assertLess(ticks() - before, 10)
        resource.prlimit(process, resource.RLIMIT_NOFILE, limits)
        self.assertIn(b" 401 ", read_until(waiting, b"\r\n"))

    def test_a_thousand_spectators_from_one_address_see_a_move(self):
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        if most < 4096:
            self.skipTest("too few file descriptors")
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        daemon, an, _ = self.begin()
        crowd = [self.watch(daemon)[0] for _ in range(1000)]
        an.place("h8")
        for spectator in crowd:
            read_until(spectator, b'"h8"')

    def test_a_flood_of_requests_is_refused_and_costs_players_nothing(self):
        daemon = self.serve(self.cup(), env=self.preloading("serving/clock_shim.c"))
        an, binh = daemon.players().values()
        an.act("ready"), binh.act("ready")
        flood = daemon.socket()
        request = f"GET /api/nothing HTTP/1.1\r\nAuthorization: Bearer {daemon.organiser()}\r\n\r\n"
        statuses = []
        frozen = self.write("frozen", "")
        try:
            for _ in range(51):
                flood.sendall(request.encode() * 100 + b"GET /api/me HTTP/1.1\r\n\r\n")
                answers = read_until(flood, b"needs-valid-link")
                statuses += re.findall(rb"HTTP/1.1 (404|429) ", answers)
            self.assertEqual(an.me()["name"], "An")
        finally:
            frozen.unlink()
        self.assertEqual([(status, len(list(run))) for status, run in groupby(statuses)],
                         [(b"404", 5000), (b"429", 100)])
        self.assertEqual(an.place("h8")["game"]["moves"], ["h8"])


if __name__ == "__main__":
    harness.main()
