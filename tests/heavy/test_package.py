"""The Debian package, its service, and an install from a clone, each on a throwaway machine."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest

import harness
from harness import wait_for
from machine import Machine, needs_machine

DATABASE = "--db /var/lib/gomokud/gomokud.db"
FAIR_ENDS = {"five", "move-limit", "full-board"}


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.machine = Machine(cls.addClassCleanup)

    def assert_fair(self, jsonl):
        reasons = {game["reason"] for game in harness.records(jsonl)}
        self.assertTrue(reasons and reasons <= FAIR_ENDS, reasons)

    def check_main_job(self, prefix):
        """By its full path, so the sparring engine is found even where the PATH has none."""
        gomokud = f"{prefix}/bin/gomokud"
        for sandbox in ["no", "yes"]:
            page = self.machine.run(f"""
                mkdir sandbox-{sandbox}; cd sandbox-{sandbox}
                {gomokud} init match
                {gomokud} run match.ini --set engines.sandbox={sandbox} --set move_time=1m
                {gomokud} report --format html""", "player")
            self.assertRegex(page, r"(?s)<html.*strong.*weak.*</html>")
            self.assert_fair(self.machine.run(
                f"cd sandbox-{sandbox}; {gomokud} export --format jsonl", "player"))
        self.machine.run(f"{gomokud} check --engines {prefix}/share/doc/gomokud/config/examples/"
                         "book-match.ini --set move_time=1m", "player")


@needs_machine
@harness.needs_namespaces
class Clone(Installed):
    def test_an_ordinary_user_builds_installs_and_plays(self):
        origin = self.machine.path("/tmp/gomokud.git")
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run(["git", "clone", "-q", "--bare", "--depth=1", harness.ROOT.as_uri(),
                            scratch], check=True)
            shutil.copytree(scratch, origin)
        self.machine.run("chown -R player /tmp/gomokud.git")
        self.machine.run("""
            git clone -q file:///tmp/gomokud.git; cd gomokud
            cmake -S . -B build -DCMAKE_BUILD_TYPE=None -DCMAKE_DISABLE_FIND_PACKAGE_Python3=ON
            cmake --build build --parallel $(nproc)
            cmake --install build --prefix "$HOME/my tools"
            cd; rm -rf gomokud""", "player")
        self.check_main_job('"$HOME/my tools"')
        unit = self.machine.path("/home/player/my tools/lib/systemd/system/gomokud.service")
        self.assertIn('ExecStart="/home/player/my tools/bin/gomokud" serve', unit.read_text())


@needs_machine
@harness.needs_namespaces
class Package(Installed):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.machine.receive_package()

    def setUp(self):
        self.machine.run("dpkg -i /tmp/gomokud.deb")
        self.addCleanup(self.machine.run, "dpkg --purge gomokud")

    def service(self, *properties):
        return [self.machine.run(f"systemctl show gomokud --value -p {name}").strip()
                for name in properties]

    def ask(self, words):
        return self.machine.run(f"gomokud {words} {DATABASE}", "gomokud")

    def test_fields_and_files(self):
        fields = self.machine.run("dpkg -s gomokud")
        for field in ["Depends: .*libevent.*libsqlite3", "Recommends: bubblewrap.*sqlite3",
                      "Suggests: .*wine", r"Maintainer: The gomokud authors <\S+@\S+>"]:
            self.assertRegex(fields, field)
        self.assertIn("The gomokud authors", self.machine.run("""
            cd /usr/share/doc/gomokud
            ls docs/install.md examples/caro.ini contrib/slurm/submit changelog.gz
            cat copyright"""))
        self.assertIn("-F _gomokud", self.machine.run(
            "bash -c '. /usr/share/bash-completion/completions/gomokud; complete -p gomokud'"))

    def test_man_pages_render_cleanly(self):
        for page, word in [("gomokud", "--accept-changes"), ("gomokud.ini", "move_time"),
                           ("pbrain-sparring", "--level")]:
            self.assertEqual(self.machine.run(f"man --warnings=w {page} >/tmp/page"), "")
            self.assertIn(word, self.machine.path("/tmp/page").read_text("utf-8"))

    def test_an_ordinary_user_plays(self):
        self.check_main_job("/usr")

    def test_the_unit_is_sound_and_waits_to_be_started(self):
        self.assertEqual(self.service("UnitFileState", "ActiveState"), ["disabled", "inactive"])
        self.assertEqual(self.machine.run("systemd-analyze verify gomokud.service"), "")
        self.machine.run("systemd-analyze security --offline=yes --threshold=40 gomokud.service")

    def test_the_service_plays_reloads_and_stops(self):
        self.machine.run("""
            mkdir /run/systemd/system/gomokud.service.d; cd /run/systemd/system/gomokud.service.d
            printf '[Service]\\nStandardError=append:/run/log.txt' > log.conf
            systemctl enable --now gomokud""")
        daemon = self.service("MainPID")
        self.assertRegex(self.ask("ctl link"), r"http://127.0.0.1:8719/organise#\S+")
        self.machine.run("mkdir /srv/inside")
        self.machine.path("/srv/inside/pbrain-inside").write_text(
            '#!/bin/sh\n[ "$(readlink /proc/self/ns/pid)" != "$1" ] && exec pbrain-sparring\n')
        outside = os.readlink(f"/proc/{self.machine.init}/ns/pid")
        self.machine.path("/etc/gomokud/cup.ini").write_text(
            "games = 2\n[engine boxed]\ncommand = pbrain-sparring\nsandbox = yes\nmemory = 99M\n"
            f"[engine kept]\ncommand = sh /srv/inside/pbrain-inside {outside}\nsuspend = yes\n")
        self.machine.run("systemctl reload gomokud")
        log = self.machine.path("/run/log.txt")
        wait_for(lambda: "Reloaded." in log.read_text())
        self.assertIn('Added "cup"', log.read_text())
        wait_for(lambda: re.search(r'"state": ?"finished"', self.ask("ctl --json status")))
        self.assert_fair(self.ask("export --format jsonl"))
        self.assertEqual(self.service("MainPID"), daemon)
        self.ask("publish --out /var/lib/gomokud/site")
        self.assertIn("boxed", self.machine.run("cat /var/lib/gomokud/site/events/1.html"))
        self.machine.run("systemctl stop gomokud")
        self.assertEqual(self.service("ActiveState", "Result"), ["inactive", "success"])
        self.machine.run("systemctl start gomokud")
        self.assertEqual(json.loads(self.ask("report --format json"))["state"], "finished")
        self.machine.run("dpkg --purge gomokud")
        self.assertEqual(self.service("LoadState", "ActiveState"), ["not-found", "inactive"])
        self.assertTrue(self.machine.path("/var/lib/gomokud/gomokud.db").exists())


if __name__ == "__main__":
    harness.main()
