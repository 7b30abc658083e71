"""A client for a real daemon on loopback: its links, a player's actions, commands and events."""
import http.client
import json
import re
import signal
import socket
import subprocess
from collections import namedtuple
from contextlib import closing
from urllib.parse import quote

import harness
from harness import wait_for

Answer = namedtuple("Answer", "status body headers")


class Events:
    """An event stream. Iterating gives (event, data)."""

    def __init__(self, daemon, tournament=None):
        self.connection = daemon.connect()
        query = f"?tournament={quote(tournament, safe='')}" if tournament else ""
        self.connection.request("GET", "/api/events" + query)
        self.response = self.connection.getresponse()

    def __iter__(self):
        return self

    def __next__(self):
        event = None
        while line := self.response.readline().decode():
            field, _, value = line.rstrip("\n").partition(": ")
            if field == "event":
                event = value
            elif field == "data":
                return event, json.loads(value)
        raise StopIteration

    def until(self, wanted, condition=lambda data: True):
        return next(data for event, data in self if event == wanted and condition(data))

    def close(self):
        self.response.close()
        self.connection.close()


class Player:
    def __init__(self, daemon, token):
        self.daemon, self.token = daemon, token

    def me(self):
        return self.daemon.get("/api/me", self.token)

    def game(self):
        """Waits until the player is due in one."""
        return wait_for(lambda: self.me()["game"])

    def send(self, **action):
        return self.daemon.request("POST", "/api/me", self.token, action)

    def send_only(self, **action):
        return self.daemon.post_only("/api/me", self.token, action)

    def act(self, action, **fields):
        """Takes it in the present game and position, where it must be allowed."""
        game = self.game()
        answer = self.send(action=action, game=game["id"], ply=len(game["moves"]), **fields)
        assert answer.status == 200, answer
        return answer.body

    def place(self, *points):
        return self.act("place", points=points)


class Daemon:
    """`gomokud serve` or `run`, from the moment that it listens."""

    def __init__(self, case, words, **options):
        self.case = case
        self.log_path = case.folder / "daemon.log"
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen([harness.GOMOKUD, *map(str, words)], cwd=case.folder,
                                            stdout=subprocess.PIPE, stderr=log, encoding="utf-8",
                                            **options)
        case.addCleanup(self.end)
        host, port = wait_for(self.find_address).groups()
        self.host = {"0.0.0.0": "127.0.0.1", "[::]": "::1"}.get(host, host.strip("[]"))
        self.port = int(port)

    def log(self):
        return self.log_path.read_text("utf-8")

    def find_address(self):
        has_exited = self.process.poll() is not None
        found = re.search(r"Listening on (\S+):(\d+)\. ", self.log())
        assert found or not has_exited, self.log()
        return found

    def wait(self):
        """Returns its standard output, once it has exited with status 0."""
        output = self.process.communicate(timeout=harness.PATIENCE)[0]
        self.case.assertEqual(self.process.returncode, 0, self.log())
        return output

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        return self.wait()

    def reload(self):
        """Sends SIGHUP, and returns what it logged until the files were read."""
        before = len(self.log())
        self.process.send_signal(signal.SIGHUP)
        wait_for(lambda: "Reloaded." in self.log()[before:] or self.process.poll() is not None)
        return self.log()[before:]

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def end(self):
        """A daemon that is still there must stop cleanly, which is when a sanitizer reports."""
        if self.process.stdout.closed:
            return
        try:
            self.process.send_signal(signal.SIGINT)
            self.process.send_signal(signal.SIGTERM)
            self.process.communicate(timeout=harness.PATIENCE)
            # Once the games are over, `run` prints the standings, which a signal may interrupt.
            interrupted = (-signal.SIGINT, -signal.SIGTERM) if self.process.args[1] == "run" else ()
            self.case.assertIn(self.process.returncode, (0, *interrupted), self.log())
        finally:
            if self.process.poll() is None:
                self.kill()

    def connect(self):
        return http.client.HTTPConnection(self.host, self.port, timeout=harness.PATIENCE)

    def socket(self):
        """A bare connection, which is closed with the test."""
        connection = socket.create_connection((self.host, self.port), harness.PATIENCE)
        self.case.addCleanup(connection.close)
        return connection

    def request(self, method, path, token=None, body=None, **headers):
        """A body that is not bytes is sent as JSON, and an answer in JSON is read."""
        if token:
            headers["Authorization"] = f"Bearer {token}"
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        with closing(self.connect()) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            content = response.read()
        is_json = content and response.headers["Content-Type"] == "application/json"
        return Answer(response.status, json.loads(content) if is_json else content,
                      response.headers)

    def post_only(self, path, token, body):
        """Returns the connection, whose answer is still to be read."""
        connection = self.connect()
        self.case.addCleanup(connection.close)
        connection.request("POST", path, json.dumps(body).encode(),
                           {"Authorization": f"Bearer {token}"})
        return connection

    def get(self, path, token=None):
        answer = self.request("GET", path, token)
        assert answer.status == 200, answer
        return answer.body

    def events(self, tournament=None):
        events = Events(self, tournament)
        self.case.addCleanup(events.close)
        return events

    def ctl(self, *words, **options):
        return self.case.gomokud("ctl", *words, **options).stdout

    def links(self, *tournament):
        return dict(line.split("\t") for line in self.ctl("links", *tournament).splitlines())

    def players(self, *tournament):
        return {name: Player(self, url.partition("#")[2])
                for name, url in self.links(*tournament).items()}

    def organiser(self):
        """The organiser's token."""
        return json.loads(self.ctl("--json", "link"))["url"].partition("#")[2]

    def command(self, command, **parameters):
        answer = self.request("POST", "/api/commands", self.organiser(),
                              {"command": command, **parameters})
        assert answer.status == 200, answer
        return answer.body


class DaemonCase(harness.Case):
    def serve(self, *words, **options):
        return Daemon(self, ["serve", "--listen", "127.0.0.1:0", *words], **options)

    def cup(self, players="[human An]\n[human Bình]\n", file="cup.ini", **settings):
        """Writes a tournament, by default a match between two people with no opening."""
        settings = {"rule": "freestyle", "size": 15, "opening": "standard", "best_of": 3,
                    "move_time": "10m", **settings}
        lines = "".join(f"{key} = {value}\n" for key, value in settings.items() if value)
        return self.write(file, f"[tournament]\n{lines}{players}").name

    def begin(self, **settings):
        """Serves such a match, and returns the daemon and its players once both are ready."""
        daemon = self.serve(self.cup(**settings))
        players = daemon.players().values()
        for player in players:
            player.act("ready")
        return daemon, *players
