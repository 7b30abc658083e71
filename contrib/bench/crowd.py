"""Spectators on the loopback address, and how soon a person's move reaches them."""
import http.client
import json
import select
import socket
import subprocess
import time
from contextlib import closing
from functools import partial
from typing import Any, Iterator

from rig import PATIENCE, WORKLOAD, Failure, Rig, expect, percentile_99, section
from table import Row

HOST = "127.0.0.1"
PAUSE = 0.05  # seconds between moves, which keeps a player within the limit on requests


class Crowd:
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

    def __enter__(self) -> "Crowd":
        return self

    def __exit__(self, *_: object) -> None:
        for stream in self.streams.values():
            stream.close()
        self.poll.close()

    def sightings(self, mark: bytes) -> Iterator[tuple[int, int]]:
        """For each read, its stream and how many marks came. It ends when all have closed."""
        tails = dict.fromkeys(self.streams, b"")
        deadline = time.monotonic() + PATIENCE
        while tails:
            if time.monotonic() > deadline:
                raise Failure(f"the spectators waited in vain for {mark!r}")
            for number, _ in self.poll.poll(1):
                if received := self.streams[number].recv(1 << 16):
                    text = tails[number] + received
                    tails[number] = text[1 - len(mark):]
                    yield number, text.count(mark)
                else:
                    self.poll.unregister(number)
                    self.streams.pop(number).close()
                    del tails[number]

    def count_until_closed(self, mark: bytes) -> list[int]:
        counts = dict.fromkeys(self.streams, 0)
        for number, count in self.sightings(mark):
            counts[number] += count
        return list(counts.values())

    def wait_for(self, mark: bytes) -> list[float]:
        """The moment at which each spectator had read it."""
        moments: dict[int, float] = {}
        size = len(self.streams)
        for number, count in self.sightings(mark):
            if count:
                moments.setdefault(number, time.perf_counter())
            if len(moments) == size or len(self.streams) < size:
                break
        expect("spectators still there", len(self.streams), size)
        return list(moments.values())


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


def read_tokens(rig: Rig) -> list[str]:
    links = subprocess.run([rig.gomokud, "ctl", "links", "bench"], cwd=rig.folder, text=True,
                           capture_output=True, timeout=PATIENCE)
    expect(f"the status of ctl links ({links.stderr})", links.returncode, 0)
    return [line.rpartition("#")[2] for line in links.stdout.splitlines()]


def watch_moves(people: list[Person], crowd: Crowd, moves: int) -> Iterator[float]:
    """The stones fill rows with the colours in turn, so a five needs five rows."""
    game = [person.get_ready() for person in people][0]
    for ply in range(moves):
        time.sleep(PAUSE)
        point = f"{chr(ord('a') + ply % 15)}{ply // 15 + 1}"
        start = time.perf_counter()
        people[ply % 2].send(action="place", game=game, ply=ply, points=[point])
        yield from (moment - start for moment in crowd.wait_for(f'"{point}"'.encode()))
        expect("moves", len(people[ply % 2].answer()["moves"]), ply + 1)


def delay_in_one_game(rig: Rig, spectators: int) -> float:
    rig.prepare(section("tournament", {**WORKLOAD, "games": 1, "move_time": "60s",
                                       "game_time": "none"}) + "[human a]\n[human b]\n")
    with rig.started([rig.gomokud, "serve", "bench.ini", "--listen", f"{HOST}:0"]) as daemon:
        port = rig.port(daemon)
        first, second = (Person(port, token) for token in read_tokens(rig))
        with closing(first), closing(second), Crowd(port, spectators) as crowd:
            crowd.wait_for(b"event: live")
            return 1000 * percentile_99(watch_moves([first, second], crowd, rig.scaled(20)))


def move_delay(rig: Rig) -> Iterator[Row]:
    spectators = rig.scaled(1000)
    delay = rig.median(partial(delay_in_one_game, rig, spectators))
    yield Row(f"a person's move to {spectators:,} spectators, 99th percentile", f"{delay:.1f} ms",
              "under 50 ms", delay < 50)
