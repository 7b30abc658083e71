"""Spectators on the loopback address, and how soon a person's move reaches them."""
import http.client
import json
import select
import socket
import time
from contextlib import closing
from functools import partial
from typing import Any, Iterator

from harness import HOST, PATIENCE, WORKLOAD, Failure, Bench, expect, percentile_99, section
from table import Row

PAUSE = 0.05  # seconds between moves, which keeps a player within the limit on requests


class Spectators:
    """Event streams on one epoll. They are searched as bytes, since parsing would cost more than
    the daemon's sending does."""

    def __init__(self, port: int, size: int) -> None:
        self.poll = select.epoll()
        self.streams: dict[int, socket.socket] = {}
        for _ in range(size):
            stream = socket.create_connection((HOST, port), PATIENCE)
            stream.sendall(f"GET /api/events HTTP/1.1\r\nHost: {HOST}:{port}\r\n\r\n".encode())
            stream.setblocking(False)
            self.streams[stream.fileno()] = stream
            self.poll.register(stream, select.EPOLLIN)

    def __enter__(self) -> "Spectators":
        return self

    def __exit__(self, *_: object) -> None:
        for stream in self.streams.values():
            stream.close()
        self.poll.close()

    def reads(self) -> Iterator[tuple[int, bytes]]:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            for number, _ in self.poll.poll(1):
                if not (received := self.streams[number].recv(1 << 16)):
                    raise Failure("a spectator was cut off")
                yield number, received

    def wait_for(self, mark: bytes) -> list[float]:
        """The moment at which each spectator had read it."""
        tails = dict.fromkeys(self.streams, b"")
        moments: dict[int, float] = {}
        for number, received in self.reads():
            text = tails[number] + received
            tails[number] = text[1 - len(mark):]
            if mark in text:
                moments.setdefault(number, time.perf_counter())
            if len(moments) == len(self.streams):
                return list(moments.values())
        raise Failure(f"only {len(moments)} spectators read {mark!r}")


class Person:
    def __init__(self, port: int, token: str) -> None:
        self.connection = http.client.HTTPConnection(HOST, port, timeout=PATIENCE)
        self.headers = {"Authorization": f"Bearer {token}"}

    def close(self) -> None:
        self.connection.close()

    def send(self, **action: object) -> None:
        self.connection.request("POST", "/api/me", json.dumps(action).encode(), self.headers)

    def answer(self) -> Any:
        response = self.connection.getresponse()
        body = response.read()
        expect(f"the status of {body[:200]!r}", response.status, 200)
        return json.loads(body)["game"]

    def get_ready(self) -> int:
        """Returns the id of the game."""
        for _ in range(round(PATIENCE / PAUSE)):
            self.connection.request("GET", "/api/me", headers=self.headers)
            if game := self.answer():
                self.send(action="ready", game=game["id"])
                return int(self.answer()["id"])
            time.sleep(PAUSE)
        raise Failure("a person was given no game")


def watch_moves(people: list[Person], streams: Spectators, moves: int) -> Iterator[float]:
    """The stones fill rows with the colours in turn, so a five needs five rows."""
    game = [person.get_ready() for person in people][0]
    for ply in range(moves):
        time.sleep(PAUSE)
        point = f"{chr(ord('a') + ply % 15)}{ply // 15 + 1}"
        start = time.perf_counter()
        people[ply % 2].send(action="place", game=game, ply=ply, points=[point])
        yield from (moment - start for moment in streams.wait_for(f'"{point}"'.encode()))
        expect("moves", len(people[ply % 2].answer()["moves"]), ply + 1)


def delay_in_one_game(bench: Bench, spectators: int) -> float:
    bench.prepare(section("tournament", {**WORKLOAD, "games": 1, "move_time": "60s",
                                         "game_time": "none"}) + "[human a]\n[human b]\n")
    with bench.serving("bench.ini") as (_, port):
        first, second = (Person(port, link.rpartition("#")[2])
                         for link in bench.ctl("links", "bench").splitlines())
        with closing(first), closing(second), Spectators(port, spectators) as streams:
            streams.wait_for(b"event: live")
            return 1000 * percentile_99(watch_moves([first, second], streams, bench.scaled(20)))


def move_delay(bench: Bench) -> Iterator[Row]:
    spectators = bench.scaled(1000)
    delay = bench.median(partial(delay_in_one_game, bench, spectators))
    yield Row(f"a person's move to {spectators:,} spectators, 99th percentile", f"{delay:.1f} ms",
              "under 50 ms", delay < 50)
