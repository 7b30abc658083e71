"""Cores, and room for engines that wait, belong to the daemon and not to one tournament."""
import os
import unittest

import harness
from daemon_case import DaemonCase
from engine_case import EngineCase, on, scripted, section
from harness import wait_for

CORES = sorted(os.sched_getaffinity(0))


def on_cores(count):
    return {"preexec_fn": lambda: os.sched_setaffinity(0, CORES[:count])}


class Pools(DaemonCase, EngineCase):
    def pinned(self, name, games=1):
        """In each game, an engine notes its cores and then waits for the file NAME.go."""
        engine = scripted(*on("move1", f"""
            with open('{name}.cores', 'a') as file: print(*os.sched_getaffinity(0), file=file)
            while not os.path.exists('{name}.go'): time.sleep(0.01)"""))
        players = section("engine a", engine) + section("engine b", scripted())
        return self.cup(players, f"{name}.ini", best_of=None, games=games, move_limit=4, pin="yes")

    def cores_of(self, name):
        path = self.engine_folder / f"{name}.cores"
        return wait_for(lambda: path.exists() and [*map(int, path.read_text().split())])

    def let_finish(self, *names):
        for name in names:
            (self.engine_folder / f"{name}.go").touch()

    @unittest.skipIf(len(CORES) < 2, "needs two cores")
    def test_two_pinned_tournaments_have_a_core_each(self):
        daemon = self.serve(self.pinned("x"), self.pinned("y"), **on_cores(2))
        self.addCleanup(self.let_finish, "x", "y")
        self.assertCountEqual(self.cores_of("x") + self.cores_of("y"), CORES[:2])
        self.assertNotIn("Pinned tables", daemon.log())

    @unittest.skipIf(len(CORES) < 2, "needs two cores")
    def test_a_table_that_shares_moves_to_a_core_that_has_come_free(self):
        self.serve(*(self.pinned(name, games=2) for name in "xyz"), **on_cores(2))
        self.addCleanup(self.let_finish, *"xyz")
        first = {name: self.cores_of(name)[0] for name in "xyz"}
        alone, mover, _ = sorted(first, key=lambda name: [*first.values()].count(first[name]))
        self.let_finish(alone)
        wait_for(lambda: self.query("SELECT count(*) FROM games") == [(2,)])
        self.let_finish(mover)
        wait_for(lambda: len(self.cores_of(mover)) == 2)
        self.assertEqual(self.cores_of(mover), [first[mover], first[alone]])

    def test_with_too_few_cores_they_share_and_it_is_said(self):
        daemon = self.serve(self.pinned("x"), self.pinned("y"), **on_cores(1))
        self.addCleanup(self.let_finish, "x", "y")
        self.assertEqual(self.cores_of("x") + self.cores_of("y"), 2 * CORES[:1])
        wait_for(lambda: "Pinned tables need more than the 1 core" in daemon.log())

    def test_only_two_engines_for_each_core_wait_for_their_people(self):
        players = "[human An]\n" + section("engine a", scripted(reuse="yes"))
        daemon = self.serve(*(self.cup(players, f"{name}.ini") for name in "xyz"), **on_cores(1))
        people = [wait_for(lambda: daemon.players(name))["An"] for name in "xyz"]
        for person in people:
            person.act("ready")
        wait_for(lambda: len(self.engine_processes()) == 3)
        for person in people:
            person.act("resign")
        wait_for(lambda: len(self.engine_processes()) == 2)


if __name__ == "__main__":
    harness.main()
