"""A course of eight, from the first upload to the finals, with a SIGKILL during a build."""
import os
import shutil
import signal
import unittest

import harness
from author_case import STARTER_C, STARTER_PY, AuthorCase, plodder, zip_of
from harness import wait_for
from processes import command_line, descendants, is_alive

BUDGET = 1 << 20
# Each passes its trial, in which it has Black, and misbehaves when it has White.
AS_WHITE = b'    TURN) [ "$taken" ] || { %s; }; taken='
FILL = b"cat /dev/zero > /private/all; sleep 600"
FORK = b"for i in $(seq 400); do sleep 600 & done; wait"
# It goes on only when the test ends its sleep.
HELD_BUILD = "all:\n\tsleep 1h; cc -O1 -o pbrain-c main.c\n"


def sparring(level):
    return zip_of({"pbrain-x": f'#!/bin/sh\nexec ./lib/sparring --level {level} --seed 1\n',
                   "lib/sparring": harness.SPARRING.read_bytes()})


def turncoat(misdeed):
    return plodder().replace(b"    TURN) taken=", AS_WHITE % misdeed)


def bytes_in(paths):
    return sum(path.stat().st_size for top in paths for path in (top, *top.rglob("*"))
               if path.is_file())


@harness.needs_namespaces
class Course(AuthorCase):
    def held_build(self):
        return next((process for process in descendants(self.daemon.process.pid)
                     if command_line(process) == ["sleep", "1h"]), None)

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

        authors["middle"].send(zip_of({"Makefile": HELD_BUILD, "main.c": STARTER_C}))
        interrupted = wait_for(self.held_build)
        authors["strong"].send(sparring(3))
        self.assertEqual(authors["middle"].states(), ["active", "building"])
        self.daemon.kill()
        wait_for(lambda: not is_alive(interrupted))
        self.open("cup.ini")
        os.kill(wait_for(self.held_build), signal.SIGTERM)
        self.do("set", settings={"deadline": "2020-01-01 12:00"})
        self.assertEqual(authors["silent"].post(plodder()).status, 409)

        wait_for(lambda: self.query("SELECT 1 FROM tournament"
                                    " WHERE name = 'cup finals' AND state = 'finished'"))
        self.assertEqual([authors[name].states() for name in ("strong", "middle")],
                         [["replaced", "active"]] * 2)
        standings = [row["name"] for row in self.report("cup")["standings"]]
        self.assertEqual(self.report("cup finals")["matches"][0]["winner"], "strong")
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
        self.daemon.stop()
        active = {row["file_hash"] for row in self.rows("SELECT * FROM submissions")
                  if row["state"] == "active"}
        self.assertLessEqual(active, {path.name for path in self.kept("archives")})
        old = [path for path in self.kept("archives") if path.name not in active]
        self.assertLessEqual(bytes_in(old), BUDGET)
        self.assertLess(bytes_in([self.folder / "gomokud.db.engines"]), BUDGET)


JAVA = """
package team.one;
public class Engine {
    public static void main(String[] words) {
        var input = new java.util.Scanner(System.in);
        var taken = new java.util.HashSet<String>();
        for (String line; !(line = input.nextLine()).equals("END");) {
            if (line.startsWith("START") || line.equals("ABOUT"))
                System.out.println("OK");
            if (!line.startsWith("TURN") && !line.equals("BEGIN"))
                continue;
            taken.add(line.substring(5));
            int i = 0;
            while (!taken.add(i % 9 + "," + i / 9))
                i++;
            System.out.println(i % 9 + "," + i / 9);
        }
    }
}
"""


@harness.needs_namespaces
class Languages(AuthorCase):
    def assert_plays(self, content, program):
        self.assertIn(f"A trial game with {program}:", self.author.submit(content)["log"])

    def setUp(self):
        super().setUp()
        self.author, _ = self.begin_course()

    @unittest.skipUnless(shutil.which("javac"), "no JDK")
    def test_java_alone_and_as_a_jar(self):
        self.assert_plays(JAVA.encode(), "pbrain-engine.jar")
        self.assert_plays((self.kept("builds")[0] / "pbrain-engine.jar").read_bytes(),
                          "pbrain-engine.jar")

    @unittest.skipUnless(shutil.which("c++"), "no C++ compiler")
    def test_cpp_in_folders_and_with_cmake(self):
        files = {"ai/src/main.cpp": '#include "engine.hpp"\n', "ai/include/engine.hpp": STARTER_C,
                 "ai/tools/plot.py": "exit(1)"}
        self.assert_plays(zip_of(files), "pbrain-engine")
        self.assert_plays(zip_of({**files, "ai/CMakeLists.txt": (
            "project(ai CXX)\ninclude_directories(include)\nadd_executable(ai src/main.cpp)\n")}),
            "pbrain-engine")

    def test_python_in_modules_and_from_windows(self):
        self.assert_plays(zip_of({"brain.py": STARTER_PY.partition("if __name__")[0], "run.py": (
            "import brain\nif __name__ == '__main__':\n    brain.main()\n")}), "pbrain-engine.py")
        self.assert_plays(f"#!/usr/bin/python\n{STARTER_PY}".replace("\n", "\r\n").encode(),
                          "pbrain-engine")


if __name__ == "__main__":
    harness.main()
