"""An organiser at one daemon after another: his commands, and the facts that `status` gives."""
import shlex

import harness
from daemon_case import Daemon, DaemonCase
from harness import wait_for

FIVE = "h8 a1 i8 a2 j8 a3 k8 b1 l8"
PAPER = {"rule": "freestyle", "size": 15, "opening": "standard", "best_of": 1, "seed": 1,
         "on_paper": True}


def codes(answer):
    """Those of its notes."""
    return [note["code"] for note in answer.get("note_sentences", [])]


def humans(names, **keys_by_name):
    """The sections of these people; `a="club = X"` gives lines to one of them."""
    return "".join(f"[human {name}]\n{keys_by_name.get(name, '')}\n" for name in names)


class CommandCase(DaemonCase):
    """Commands go to the daemon that was started last, and are about "cup" unless they say."""

    def open(self, *words, program="serve", **options):
        self.daemon = Daemon(self, [program, "--listen", "127.0.0.1:0", *words], **options)
        self.token = self.daemon.organiser()
        return self.daemon

    def restart(self, *words, **options):
        self.daemon.stop()
        return self.open(*words, **options)

    def send(self, command, **parameters):
        if command != "create":
            parameters = {"tournament": "cup", **parameters}
        return self.daemon.request("POST", "/api/commands", self.token,
                                   {"command": command, **parameters})

    def send_only(self, command, **parameters):
        return self.daemon.post_only("/api/commands", self.token,
                                     {"command": command, "tournament": "cup", **parameters})

    def do(self, command, **parameters):
        answer = self.send(command, **parameters)
        self.assertEqual(answer.status, 200, (command, parameters, answer.body))
        return answer.body

    def refuse(self, command, statuses=(409,), **parameters):
        """Returns the code of a refusal, which must have changed nothing."""
        before = self.dump()
        answer = self.send(command, **parameters)
        self.assertIn(answer.status, statuses, (command, answer.body))
        self.assertEqual(self.dump(), before)
        return answer.body.get("code")

    def create(self, people, name="cup", start=True, **settings):
        """By default its matches are of one game, on paper."""
        self.do("create", name=name, people="\n".join(people), settings={**PAPER, **settings})
        if start:
            self.do("start", tournament=name)

    def status(self, tournament="cup"):
        return self.do("status", tournament=tournament)

    def states(self):
        return {row["tournament"]: row["state"] for row in self.status(None)["tournaments"]}

    def wait_until_finished(self, tournament="cup"):
        """`status` says so a moment before the database does."""
        wait_for(lambda: self.status(tournament)["state"] == "finished")
        wait_for(lambda: self.query("SELECT state FROM tournament WHERE name = ?",
                                    tournament) == [("finished",)])

    def entries(self, tournament="cup"):
        return {entry["name"]: entry for entry in self.status(tournament)["entries"]}

    def matches(self, round_=None, tournament="cup"):
        """Without byes."""
        return [match for each in self.status(tournament)["rounds"] for match in each["matches"]
                if round_ in (None, each["round"]) and not match["bye"]]

    def match(self, number, tournament="cup"):
        return next(match for match in self.matches(None, tournament) if match["match"] == number)

    def points(self, tournament="cup"):
        return {row["name"]: row["points"] for row in self.report(tournament)["standings"]}

    def win_round(self, round_, tournament="cup"):
        """The first player wins a game of each open match. Waits for the round to be paired."""
        for match in wait_for(lambda: self.matches(round_, tournament)):
            if not match["over"]:
                self.do("game", tournament=tournament, match=match["match"], winner="first")

    def engine(self, path):
        """A quick engine with a file of its own. Each launch adds a line to PATH.launches."""
        sparring = shlex.quote(str(harness.SPARRING))
        file = self.write(path, f'#!/bin/sh\necho >> "$0.launches"\nexec {sparring} --level 1\n')
        file.chmod(0o755)
        return file

    def launches(self, path):
        log = self.folder / f"{path}.launches"
        return len(log.read_text()) if log.exists() else 0
