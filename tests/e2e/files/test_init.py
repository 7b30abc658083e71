"""gomokud init: files to start from, and entering a folder of engines."""
import re
import shutil

import harness
from engine_case import EngineCase


class Init(EngineCase):
    def commands(self, file):
        shown = self.gomokud("check", file).stdout
        return dict(re.findall(r"\[engine (.*)\]\ncommand = (.*)", shown))

    def test_every_kind_is_valid_and_commented(self):
        for kind, format in (("match", "match"), ("sprt", "match"), ("gomocup", "round-robin"),
                             ("caro", "match"), ("renju-swiss", "swiss")):
            self.gomokud("init", kind)
            self.assertIn(f"format = {format}\n", self.gomokud("check", f"{kind}.ini").stdout)
            text = (self.folder / f"{kind}.ini").read_text()
            self.assertTrue(text.startswith("; ") and "@" not in text)
            self.assertEqual(self.gomokud("init", kind, "-").stdout, text)

    def test_the_engine_files_play_as_they_are(self):
        for kind in ("match", "gomocup"):
            self.gomokud("init", kind)
            self.gomokud("run", f"{kind}.ini", "--set", "move_limit=12")
            self.assertEqual(self.report(kind)["state"], "finished")

    def test_a_folder_of_engines_is_entered_whole(self):
        script = (self.engine_folder / "scripted.py").read_bytes()
        for name in ("two words.py", "a;b.PY", "own/pbrain-x.py", "own/board.py", "lib/main.py",
                     "lib/util.py", "one.jar", "pbrain-one.exe", "notes.txt", "pbrain-c.toml"):
            self.write(f"all/{name}", script)
        shutil.copy(harness.SPARRING, self.folder / "all" / "pbrain-c")
        self.gomokud("init", "match", "cup.ini", "--engines", "all")
        self.assertEqual(self.commands("cup.ini"), {
            "a_b": "'./all/a;b.PY'", "c": "./all/pbrain-c", "lib": "./all/lib/main.py",
            "one": "./all/one.jar", "one 2": "./all/pbrain-one.exe", "own": "./all/own/pbrain-x.py",
            "two words": "'./all/two words.py'"})
        self.assertIn("format = round-robin", (self.folder / "cup.ini").read_text())

    def test_a_program_is_picked_as_gomocup_does_and_what_is_left_out_is_named(self):
        endings = ["_freestyle-20", "_freestyle", "_20", "64", "", "_renju-20"]
        for first in range(len(endings)):
            for ending in endings[first:]:
                self.write(f"all/{first}/top/bin/pbrain-x{ending}.exe", "")
        for name in ("0/main.py", "0/__MACOSX/pbrain-a_freestyle-2064.exe", "c/Makefile", "z.zip"):
            self.write(f"all/{name}", "")
        (self.folder / "all/c/circle").symlink_to(".")
        said = self.gomokud("init", "gomocup", "cup.ini", "--engines", "all").stderr
        self.assertEqual(self.commands("cup.ini"), {
            str(first): f"./all/{first}/top/bin/pbrain-x{ending}.exe"
            for first, ending in enumerate(endings)})
        for note in ("all/c is left out", "z.zip is left out", "renju-20.exe is meant for another",
                     "top/bin/pbrain-x64.exe is taken"):
            self.assertIn(note, said)

    def test_no_part_of_an_archive_s_path_is_taken_for_a_comment(self):
        for number, folder in enumerate(("task #1", "An's ; task", "\"An's\" #1")):
            self.write(f"{folder}/a.zip", "")
            self.write(f"{folder}/b.zip", "")
            self.gomokud("init", "course", f"{number}.ini", "--engines", folder)
            self.assertIn(f"first_version = {folder}/a.zip\n",
                          self.gomokud("check", f"{number}.ini").stdout)

    def test_found_engines_play(self):
        shutil.copy(harness.SPARRING, self.engine_folder / "pbrain-bundled")
        (self.folder / "elsewhere").mkdir()
        self.gomokud("init", "gomocup", "elsewhere/cup.ini", "--engines", "engine")
        self.gomokud("run", "elsewhere/cup.ini")
        self.assertEqual([(row["name"], row["wins"]) for row in self.report()["standings"]],
                         [("bundled", 2), ("scripted", 0)])

    def test_refusals_name_their_cause_and_write_nothing(self):
        self.write("match.ini", "mine")
        for words, cause in ((["match"], "exists already"), (["karo"], "did you mean caro"),
                             (["sprt", "--engines", "engine"], "1 engine was found"),
                             (["sprt", "--engines", "."], "1 engine was found"),
                             (["sprt", "--engines", "nowhere"], "No such file")):
            self.assertIn(cause, self.gomokud("init", *words, status=2).stderr)
        self.assertEqual([path.read_text() for path in self.folder.glob("*.ini")], ["mine"])


if __name__ == "__main__":
    harness.main()
