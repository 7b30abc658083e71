"""The next game's engines start during this one, but only on a core that is free."""
import os
import unittest

import harness
from engine_case import EngineCase, on, scripted

CORES = sorted(os.sched_getaffinity(0))


class StartAhead(EngineCase):
    def count_of_a_during_first_game(self, name, cores=CORES, awaited=0, **settings):
        """How many processes of engine a had been launched by its second move. That waits for
        `awaited` of them, or else for long enough to see one that should not be."""
        notes = on("launch", f"open('{name}', 'a').write('launch\\n')")
        looks = on("move2", f"""
            assert os.sched_getaffinity(0) == {{{cores[0]}}}
            if once('{name} looked'):
                time.sleep({0 if awaited else 0.5})
                while len(open('{name}').readlines()) <= {awaited}: time.sleep(0.01)
                open('{name} seen', 'w').write(open('{name}').read())""")
        self.tournament(scripted(*notes, *looks, **settings), scripted(start_ahead="no"), games=3,
                        name=name, pin="yes")
        done = self.gomokud("run", "cup.ini", "--json",
                            preexec_fn=lambda: os.sched_setaffinity(0, cores))
        self.assert_played_out(harness.records(done.stdout))
        self.assertEqual((len(self.received(name)), self.engine_processes()), (4, []))
        return len(self.received(f"{name} seen")) - 1  # less the trial before the first game

    @unittest.skipIf(len(CORES) < 2, "needs two cores")
    def test_with_a_free_core(self):
        self.assertEqual(self.count_of_a_during_first_game("awake", awaited=2), 2)
        self.assertEqual(self.count_of_a_during_first_game("stopped", awaited=2, suspend="yes"), 2)

    def test_not_without_one_nor_against_the_setting(self):
        self.assertEqual(self.count_of_a_during_first_game("one core", cores=CORES[:1]), 1)
        self.assertEqual(self.count_of_a_during_first_game("off", start_ahead="no"), 1)


if __name__ == "__main__":
    harness.main()
