"""The Nth write or sync of a whole run goes wrong, for every N."""
import errno
import itertools
import signal
import subprocess

import harness
from disk_case import DiskCase, comparable
from engine_case import sparring

GAMES = 2


class WriteFaults(DiskCase):
    def setUp(self):
        super().setUp()
        self.whole = comparable(self.play(sparring(1), sparring(1, seed=2), games=GAMES,
                                          move_limit=4))

    def run_with_fault(self, **fault):
        """Returns None if the run ended before it came to the fault."""
        self.wipe()
        (self.folder / "struck").unlink(missing_ok=True)
        done = subprocess.run([harness.GOMOKUD, "run", "cup.ini", "--json"], cwd=self.folder,
                              env=self.disk(**fault), capture_output=True, encoding="utf-8",
                              timeout=harness.PATIENCE)
        return done if (self.folder / "struck").exists() else None

    def assert_recovers(self, announced):
        self.assert_sound(announced)
        rest = self.gomokud("run", "cup.ini", "--json", env=self.disk())
        stored = self.export()
        self.assertEqual(comparable(stored), self.whole)
        for game in announced + harness.records(rest.stdout):
            stored.remove(game)
        self.assertEqual(self.query("SELECT state, (SELECT * FROM pragma_integrity_check) "
                                    "FROM tournament"), [("finished", "ok")])

    def sweep(self, check_ending, **fault):
        counts = set()
        for number in itertools.count(1):
            done = self.run_with_fault(fault_at=number, **fault)
            if not done:
                break
            announced = harness.records(done.stdout)
            counts.add(len(announced))
            with self.subTest(number=number):
                check_ending(done)
                self.assert_recovers(announced)
        print(f"{number - 1} writes and syncs")
        self.assertLessEqual({0, GAMES}, counts, "the faults missed a phase")

    def check_failure(self, done):
        # What fails while the database is being closed was already safe in its log.
        if done.returncode == 0:
            self.assertEqual(len(harness.records(done.stdout)), GAMES)
        else:
            self.assertEqual(done.returncode, 1, done.stderr)
            self.assertRegex(done.stderr, "gomokud.db: .*(disk I/O error|disk is full)")

    def check_power_cut(self, done):
        self.assertEqual(done.returncode, -signal.SIGKILL)
        self.copy_synced(self.folder)

    def test_one_input_output_error(self):
        self.sweep(self.check_failure, errno=errno.EIO)

    def test_a_dead_disk(self):
        self.sweep(self.check_failure, errno=errno.EIO, lasting=True)

    def test_a_disk_that_is_full_for_a_moment(self):
        self.sweep(self.check_failure, errno=errno.ENOSPC)

    def test_a_disk_that_stays_full(self):
        self.sweep(self.check_failure, errno=errno.ENOSPC, lasting=True)

    def test_a_power_cut(self):
        self.sweep(self.check_power_cut, mirror=True)


if __name__ == "__main__":
    harness.main()
