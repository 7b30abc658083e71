"""What is made from the command line's tables: docs/cli.md, the man pages and bash completion."""
import re
import subprocess

import harness

COMPLETION = harness.ROOT / "contrib" / "completion" / "gomokud.bash"


def manual(*words):
    return subprocess.check_output([harness.BUILD / "manual", *words], encoding="utf-8")


class Pages(harness.Case):
    def test_the_reference_is_current(self):
        page = (harness.ROOT / "docs" / "cli.md").read_text(encoding="utf-8")
        self.assertTrue(page == manual("cli.md"),
                        "docs/cli.md is stale; run: build/manual cli.md > docs/cli.md")

    def test_the_man_page_has_all_that_the_help_has(self):
        page = manual("gomokud.1", "2000-01-01").replace("\\-", "-")
        sections = {part.split()[0]: part for part in page.split("\n.SS ")}
        names = re.findall(r"^  ([\w-]+)", self.gomokud("--help").stdout, re.MULTILINE)
        self.assertIn("serve", names)
        for name in names:
            for term in re.findall(r"^  ([\w-]+)", self.gomokud(name, "--help").stdout, re.M):
                self.assertIn(term, sections[name] + "--help")

    def test_the_file_page_has_every_key(self):
        keys = re.findall(r"^\| `(\S+)`", self.gomokud("check", "--reference").stdout, re.M)
        self.assertIn("sandbox", keys)
        self.assertEqual(re.findall(r"^\.TP\n\.B (\S+)", manual("gomokud.ini.5", "x"), re.M), keys)


class Completion(harness.Case):
    SCRIPT = """
        source "$1"; shift
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _gomokud "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        for word in "${COMPREPLY[@]}"; do echo "$word"; done
    """

    def assert_offers(self, cases):
        for line, expected in cases.items():
            done = subprocess.run(
                ["bash", "-c", self.SCRIPT, "bash", COMPLETION, harness.GOMOKUD, *line.split(" ")],
                cwd=self.folder, capture_output=True, encoding="utf-8", check=True)
            self.assertEqual((set(done.stdout.splitlines()), done.stderr), (expected, ""), line)

    def test_subcommands_and_flags(self):
        self.assert_offers({"r": {"run", "ratings", "report", "restore"}, "--v": {"--version"},
                            "nonsense ": set(),
                            "serve --a": {"--accept-changes"}, "run --json --b": {"--boards"}})

    def test_choices(self):
        self.assert_offers({
            "run --boards ": {"none", "last", "all"},
            "report --format ": {"text", "json", "csv", "markdown", "html", "xlsx"},
            "export --format = p": {"pgn", "psq"},
            "import --rule caro-": {"caro-exact", "caro-overline"},
            "init ": {"match", "sprt", "gomocup", "caro", "renju-swiss", "course"},
            "check --set book_": {"book_order=", "book_repeat=", "book_symmetries="}})

    def test_commands_of_ctl(self):
        self.assert_offers({"ctl link": {"link", "links"}, "ctl --db x --json dr": {"drain"},
                            "ctl --db = x dr": {"drain"}, "ctl pause dr": set()})

    def test_files(self):
        for name in ["my cup.ini", "my.db", "more/a.psq"]:
            self.write(name, "")
        everything = {"my cup.ini", "my.db", "more"}
        self.assert_offers({"run m": {"my cup.ini", "more"}, "init match --engines m": {"more"},
                            "report --db m": everything, "ctl add m": everything,
                            "import more/": {"more/a.psq"}, "report m": set()})


if __name__ == "__main__":
    harness.main()
