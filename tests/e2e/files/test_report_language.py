"""`gomokud report --lang`: what changes with the language, and what must not."""
import json
import os
import re
import shlex
from unittest import mock

import harness

FORMATS = {"match": "sprt = 0, 5\ngames = 4", "round-robin": "best_of = 1",
           "gauntlet": "games = 2", "swiss": "best_of = 1\nrounds = 2",
           "knockout": "best_of = 1\nthird_place = yes"}
# What Vietnamese spells as English does.
SHARED = {"gomokud", "elo", "bayeselo", "logistic", "buchholz", "berger", "swap", "caro", "sprt",
          "llr", "javascript", "cup"}


def words_in(text):
    text = re.sub(r"<(style|script type=\"module\")>.*?</(style|script)>", "", text, flags=re.S)
    text = re.sub(r"\"games\":\{.*|<[^>]*>|\"[\w.-]+\":|\{\w+\}", " ", text, flags=re.S)
    return set(re.findall(r"[^\W\d_]{3,}", text.lower()))


class Languages(harness.Case):
    def play(self, format, settings):
        engines = "".join(f"[engine e{i}]\ncommand = {shlex.quote(str(harness.SPARRING))}\n"
                          for i in range(2 if format == "match" else 5))
        self.write("cup.ini", f"[tournament]\nformat = {format}\nsize = 9\nseed = 1\nstake = 1\n"
                              f"move_limit = 8\n{settings}\n{engines}")
        self.gomokud("run", "--db", format, "cup.ini")

    def text(self, database, format, *words):
        return self.gomokud("report", "--db", database, "--format", format, *words).stdout

    def test_no_english_is_left_in_vietnamese(self):
        for name, settings in FORMATS.items():
            self.play(name, settings)
            for format in "text", "markdown", "html":
                with self.subTest(name=name, format=format):
                    english, vietnamese = (self.text(name, format, "--lang", language)
                                           for language in ("en", "vi"))
                    self.assertIn("Hạng", vietnamese)
                    self.assertNotRegex(vietnamese, r"\breport-[a-z]")
                    self.assertEqual(words_in(english) & words_in(vietnamese) - SHARED, set())
        self.assertIn('<html lang="vi">', vietnamese)

    def test_programs_see_what_they_saw(self):
        self.play("swiss", FORMATS["swiss"])
        for format in "json", "csv":
            self.assertEqual(self.text("swiss", format, "--lang", "vi"), self.text("swiss", format))
        with mock.patch.dict(os.environ, LC_ALL="vi_VN.UTF-8"):
            self.assertIn("\nRank  Name", self.text("swiss", "text"))
        self.assertEqual(json.loads(self.text("swiss", "json"))["state"], "finished")
        self.assertIn("en, vi", self.gomokud("report", "--lang", "fr", status=2).stderr)


if __name__ == "__main__":
    harness.main()
