"""An ordinary user follows each guide of the installed manual, with the installed programs."""
import shutil
import unittest

import harness
from machine import Machine, needs_machine

# From here, the tests take the installed manual for the source tree's.
TESTS = "/usr/share/doc/gomokud/tests/e2e"


@needs_machine
@harness.needs_namespaces
class InstalledGuides(unittest.TestCase):
    def test_each_ends_in_a_site_and_every_link_holds(self):
        machine = Machine(self.addCleanup)
        machine.receive_package()
        machine.run("dpkg -i /tmp/gomokud.deb")
        shutil.copytree(harness.ROOT / "tests/e2e", machine.path(TESTS))
        machine.run(f"chmod -R a+rX {TESTS}/..")
        said = machine.run(
            f"GOMOKUD_BUILD=/usr/bin python3 -B {TESTS}/test_guides.py Guides Links", "player")
        self.assertRegex(said, r"\nOK\n", "a guide was skipped")


if __name__ == "__main__":
    harness.main()
