"""The sparring engine's levels against each other, under gomokud.

Seeded engines repeat themselves, so each pair of games is a match with seeds of its own.
SPARRING_GAMES sets the length of every comparison, to measure with.
"""
import os

import harness


class Strength(harness.Case):
    def play_pair(self, seed, levels, rule, size, opening):
        self.write("pair.ini", f"""
            [tournament]
            name = {rule}-{levels[0]}-{levels[1]}-{seed}
            rule = {rule}
            size = {size}
            opening = {opening}
            games = 2
            seed = {seed}
            move_time = 10m
            [engines]
            swap2 = plain
            [engine stronger]
            command = '{harness.SPARRING}' --level {levels[0]} --seed {seed}
            [engine weaker]
            command = '{harness.SPARRING}' --level {levels[1]} --seed {seed + 1000}
            """)
        return harness.records(self.gomokud("run", "pair.ini", "--json").stdout)

    def share(self, levels, games, rule="caro", size=19, opening="swap2"):
        """The part of the points that the first level takes from the second."""
        games = int(os.environ.get("SPARRING_GAMES", games))
        points = 0
        for seed in range(1, games // 2 + 1):
            for game in self.play_pair(seed, levels, rule, size, opening):
                self.assertIn(game["reason"], ("five", "full-board"), game)
                black = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}[game["result"]]
                points += black if game["black"] == "stronger" else 1 - black
        print(f"{rule}: level {levels[0]} takes {points} of {games} from level {levels[1]}")
        return points / games

    def test_level_5_takes_85_of_100_points_from_level_1(self):
        self.assertGreaterEqual(self.share((5, 1), 100), 0.85)

    def test_it_does_as_well_under_other_rules(self):
        for rule in ("standard", "freestyle", "renju"):
            self.assertGreaterEqual(self.share((5, 1), 14, rule, 15, "standard"), 0.85, rule)

    def test_each_level_beats_the_one_below(self):
        for level in range(2, 6):
            self.assertGreater(self.share((level, level - 1), 40), 0.5, level)


if __name__ == "__main__":
    harness.main()
