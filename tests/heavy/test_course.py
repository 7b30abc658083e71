"""A course of eight, from the first upload to the finals, with a SIGKILL during a build."""
import datetime
import os

import harness
from author_case import STARTER_C, STARTER_PY, AuthorCase, plodder, zip_of
from daemon_case import wait_for

BUDGET = 1 << 20
# Each passes its trial, in which it has Black, and misbehaves when it has White.
AS_WHITE = b'    TURN) [ "$taken" ] || { %s; }; taken='
FILL = b"cat /dev/zero > /private/all; sleep 600"
FORK = b"for i in $(seq 400); do sleep 600 & done; wait"


def sparring(level):
    return zip_of({"pbrain-x": f'#!/bin/sh\nexec ./lib/sparring --level {level}\n',
                   "lib/sparring": harness.SPARRING.read_bytes()})


def turncoat(misdeed):
    return plodder().replace(b"    TURN) taken=", AS_WHITE % misdeed)


def bytes_in(paths):
    return sum(path.stat().st_size for top in paths for path in (top, *top.rglob("*"))
               if path.is_file())


@harness.needs_namespaces
class Course(AuthorCase):
    def test_a_course_of_eight(self):
        names = "strong middle weak unbuildable crashing filling forking silent".split()
        self.course(names, "[finals]\nqualifiers = 2\n", format="ladder", games=None,
                    ladder_games=12, seed=1, old_versions="1MiB")
        with (self.folder / "cup.ini").open("a") as file:
            file.write("disk = 1MB\nprocesses = 40\nmemory = none\n")
        self.open("cup.ini")
        authors = self.authors()
        authors["strong"].submit(plodder())
        authors["middle"].submit(STARTER_PY.encode())
        authors["weak"].submit(plodder())
        self.assertIn("error",
                      authors["unbuildable"].submit(STARTER_C[:900].encode(), "failed")["log"])
        for name, misdeed in ("crashing", b"kill -SEGV $$"), ("filling", FILL), ("forking", FORK):
            authors[name].submit(plodder(misdeed.decode()), "failed")
            authors[name].submit(turncoat(misdeed))
        for _ in range(3):
            authors["unbuildable"].submit(zip_of({"data": os.urandom(BUDGET // 2)}), "failed")

        slow = zip_of({"Makefile": "all:\n\tsleep 2; cc -O1 -o pbrain-c main.c\n",
                       "main.c": STARTER_C})
        authors["middle"].wait(authors["middle"].send(slow), ("building", "testing", "active"))
        authors["strong"].send(sparring(3))
        self.daemon.kill()
        self.open("cup.ini")
        self.do("set", settings={"deadline": f"{datetime.datetime.now():%Y-%m-%d %H:%M:%S}"})
        self.assertEqual(authors["silent"].post(plodder()).status, 409)

        wait_for(lambda: self.query("SELECT 1 FROM tournament"
                                    " WHERE name = 'cup finals' AND state = 'finished'"))
        self.assertEqual([authors[name].states() for name in ("strong", "middle")],
                         [["replaced", "active"]] * 2)
        standings = [row["name"] for row in self.report("cup")["standings"]]
        self.assertEqual(standings[:2], ["strong", "middle"])
        self.assertEqual(self.query("SELECT DISTINCT black_version, white_version"
                                    " FROM game_versions WHERE tournament = 'cup finals'"),
                         [(2, 2)])
        self.assertEqual(self.query("SELECT best_of FROM tournament WHERE name = 'cup finals'"),
                         [(9,)])
        for name, reason in ("crashing", "crash"), ("filling", "disk"), ("forking", "crash"):
            forfeits = authors[name].get("/games?result=forfeit")["games"]
            self.assertEqual({game["reason"] for game in forfeits}, {reason})
            evidence = authors[name].get(f"/games/{forfeits[0]['id']}")["evidence"]
            self.assertIn("START", evidence["dialogue"])

        wait_for(lambda: len(self.kept("builds")) == 6)
        active = {row["file_hash"] for row in self.rows("SELECT * FROM submissions")
                  if row["state"] == "active"}
        self.assertLessEqual(active, {path.name for path in self.kept("archives")})
        old = [path for path in self.kept("archives") if path.name not in active]
        self.assertLessEqual(bytes_in(old), BUDGET)
        self.assertLess(bytes_in([self.folder / "gomokud.db.engines"]), BUDGET)


if __name__ == "__main__":
    harness.main()
