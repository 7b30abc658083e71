"""Input at the limits of docs/limits.md works, and input past them is refused in little memory."""
import resource
import subprocess

import harness

MIB = 1 << 20
PAIR = "[human An]\n[human Ba]\n"
# A sanitizer maps terabytes for its own use.
SANITIZED = any(mark in harness.GOMOKUD.read_bytes() for mark in (b"__asan_init", b"__tsan_init"))


def bound_memory():
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_DATA, (200 * MIB, 200 * MIB))


def people(count):
    return "".join(f"[human Người {i}]\nrating = {1000 + i}\n" for i in range(count))


class InputLimits(harness.Case):
    def refusal(self, *words):
        return self.gomokud(*words, status=2, preexec_fn=bound_memory).stderr

    def check(self, text):
        return self.gomokud("check", self.write("cup.ini", text.encode())).stdout

    def sparse(self, size, start=b""):
        path = self.write("sparse", start)
        with open(path, "r+b") as file:
            file.truncate(size)
        return path

    def readers(self, path):
        """The words that make each reader read the path, with its limit."""
        for key, limit in ("roster", "4 MiB"), ("book", "64 MiB"):
            yield ["check", self.write("cup.ini", f"{key} = {path}\n{PAIR}")], limit
        yield ["check", path], "4 MiB"
        yield ["import", "--name", "in", path], "512 MiB"

    def test_a_huge_file(self):
        for words, limit in self.readers(self.sparse(10 << 30)):
            self.assertIn(f"limit of {limit}", self.refusal(*words))

    def test_a_device(self):
        for words, _ in self.readers("/dev/zero"):
            self.assertIn("a device", self.refusal(*words))

    def test_a_large_file_that_is_not_text(self):
        self.assertIn("not text", self.refusal("import", "--name", "in", self.sparse(500 * MIB)))

    def test_an_endless_line(self):
        path = self.sparse(10 << 30, b'{"black": "')
        self.assertIn("limit of 4 MiB, and the rest", self.refusal("import", "--name", "in", path))
        with open("/dev/zero", "rb") as zeros:
            done = subprocess.run([harness.GOMOKUD, "judge", "--rule", "caro", "--size", "15"],
                                  stdin=zeros, capture_output=True, timeout=harness.PATIENCE,
                                  preexec_fn=bound_memory)
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"65536 bytes", done.stderr)

    def test_past_the_limits_of_a_tournament_file(self):
        for text, cause in [(people(5001), "limit is 5000"),
                            ("format = round-robin\n" + people(5000), "limit is 1000000"),
                            (f"[human {'ễ' * 201}]\n", "limit is 200"),
                            ("name = " + "x" * 3 * MIB, "limit is 32768"),
                            ("size = 15\n" * 257, "256 keys"),
                            (PAIR + "\n" * 4 * MIB, "limit of 4 MiB")]:
            with self.subTest(cause):
                self.assertIn(cause, self.refusal("check", self.write("cup.ini", text.encode())))

    def test_past_the_limits_of_a_roster_or_book(self):
        for key, text, cause in [("roster", "An\n" * MIB, "limit is 5000"),
                                 ("roster", "a," * MIB, "limit is 256"),
                                 ("roster", "x" * 3 * MIB, "limit is 200"),
                                 ("book", "h8" * 3 * MIB, "stone 677")]:
            with self.subTest(cause):
                self.write("file", text.encode())
                self.write("cup.ini", f"{key} = file\n{PAIR}")
                self.assertIn(cause, self.refusal("check", "cup.ini"))

    def test_past_the_limits_of_an_import(self):
        player = "001    1" + " " * 83
        for text, cause in [("(;" * MIB, "cut short"),
                            ('{"moves":' + "[" * MIB, "maximum parsing depth"),
                            ("Piskvorky 2000000000x2000000000, 11:11, 0\n", "26"),
                            ("(;SZ[2000000000])", "26"),
                            ("Piskvorky 15x15, 11:11, 0\n" + "1,1,0\n" * MIB, "1354"),
                            (f"(;PB[{'x' * MIB}]RE[B+])", "200 characters"),
                            (player + "0000 - Z  " * 100001, "limit of 100000"),
                            (player + "\n### gomokud match 1 1 1 2000000000", "damaged")]:
            with self.subTest(text[:20]):
                path = self.write("file", text.encode())
                self.assertIn(cause, self.refusal("import", "--name", "in", path))

    def test_a_report_of_the_most_players(self):
        self.write("file", "".join(
            f"001 {n:4}{'':83}{n + 1 if n % 2 else n - 1:4} {'w 1' if n % 2 else 'b 0'}\n"
            for n in range(1, 5001)))
        self.gomokud("import", "--name", "in", "file")
        self.assertEqual(len(self.report("in")["standings"]), 5000)

    def test_a_tournament_file_at_its_limits(self):
        text = "format = swiss\n" + people(4999) + f"[human {'ễ' * 200}]\n"
        text += "\n" * (4 * MIB - len(text.encode()))
        self.assertEqual(self.check(text).count("  round 1, match "), 2500)

    def test_avoid_holds_many_names(self):
        names = ", ".join(f"Người {i}" for i in range(100))
        self.assertIn(f"avoid = {names}\n",
                      self.check(f"format = swiss\n[human An]\navoid = {names}\n{people(200)}"))


if __name__ == "__main__":
    harness.main()
