"""A Java engine, in the sandbox and under every limit."""
import shutil
import subprocess
import unittest

import harness
from engine_case import EngineCase, sparring

SOURCE = """
    import java.nio.file.*;
    import java.util.*;

    /** Plays the first free point. With an argument, it hoards memory instead. */
    public class Brain {
        static final Set<String> taken = new HashSet<>();
        static final List<byte[]> hoard = new ArrayList<>();
        static int size;

        static void move(boolean hoards) {
            while (hoards)
                hoard.add(new byte[1 << 16]);
            int i = 0;
            while (!taken.add(i % size + "," + i / size))
                i++;
            System.out.println(i % size + "," + i / size);
        }

        public static void main(String[] arguments) throws Exception {
            for (Scanner in = new Scanner(System.in); in.hasNextLine();) {
                String[] words = in.nextLine().split(" ");
                if (words[0].equals("START")) {
                    size = Integer.parseInt(words[1]);
                    System.out.println("OK");
                } else if (words[0].equals("INFO") && words[1].equals("folder")) {
                    Files.writeString(Path.of(words[2], "notes"), UUID.randomUUID().toString());
                } else if (words[0].matches("BEGIN|TURN|DONE")) {
                    taken.add(words[words.length - 1]);
                    move(arguments.length > 0);
                } else {
                    taken.add(words[0].replaceAll(",[12]$", ""));
                }
            }
        }
    }
"""
LIMITS = {"sandbox": "yes", "memory": "128M", "suspend": "yes", "disk": "70MB", "processes": 256}


@harness.needs_namespaces
@unittest.skipUnless(shutil.which("javac"), "needs a JDK")
class Java(EngineCase):
    def setUp(self):
        super().setUp()
        self.write("engine/Brain.java", SOURCE)
        for words in (["javac", "Brain.java"], ["jar", "cfe", "brain.jar", "Brain", "Brain.class"]):
            subprocess.run(words, cwd=self.engine_folder, check=True)

    def test_it_plays_and_writes_its_folder(self):
        games = self.play({"command": "engine/brain.jar", **LIMITS}, sparring(1), games=2,
                          pin="yes")
        self.assertEqual(len(games), 2)
        self.assertLessEqual({game["reason"] for game in games}, {"five", "move-limit"}, games)
        self.assertEqual(len(list(self.folder.glob("gomokud.db.engines/*/*/notes"))), 1)

    def test_its_memory_is_limited(self):
        self.play({"command": "java -Xmx600m -jar engine/brain.jar hoard", **LIMITS}, sparring(1))
        self.assertIn("over its memory limit", self.gomokud("evidence", "--engine", "a").stdout)


if __name__ == "__main__":
    harness.main()
