"""The sparring engine in whole games under gomokud."""
import harness

RULES = ("caro", "caro-exact", "caro-overline", "freestyle", "standard", "renju", "folk")
FAIR_ENDS = {"five", "open-four", "full-board"}


class Sparring(harness.Case):
    def play(self, db, rule, size):
        self.write("match.ini", f"""
            [tournament]
            rule = {rule}
            size = {size}
            games = 2
            seed = 1
            [engine one]
            command = '{harness.SPARRING}' --level 1 --seed 1
            [engine two]
            command = '{harness.SPARRING}' --level 2 --seed 2
            """)
        return harness.records(self.gomokud("run", "match.ini", "--json", "--db", db).stdout)

    def test_it_plays_every_rule_unassisted_and_without_fault(self):
        for rule, size in zip(RULES, (19, 26, 5, 20, 6, 15, 9)):
            with self.subTest(rule):
                games = self.play(f"{rule}.db", rule, size)
                self.assertEqual([game["assisted"] for game in games], [[], []])
                self.assertLessEqual({game["reason"] for game in games}, FAIR_ENDS)

    def test_seeds_fix_the_games(self):
        first, second = ([game["moves"] for game in self.play(db, "caro", 19)]
                         for db in ("first.db", "second.db"))
        self.assertEqual(len(first), 2)
        self.assertEqual(first, second)


if __name__ == "__main__":
    harness.main()
