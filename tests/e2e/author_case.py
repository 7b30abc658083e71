"""Authors at a real daemon, and the files that they send."""
import io
import tarfile
import zipfile

import harness
from command_case import CommandCase
from harness import wait_for

PART = 4 << 20
STARTER_C = (harness.ROOT / "contrib/starters/starter.c").read_text()
STARTER_PY = (harness.ROOT / "contrib/starters/starter.py").read_text()
# The quickest to start. It fills the rows from the top, after the lines that are put before it.
PLODDER = """
echo "a note of $0" >&2
taken=
while read -r word rest; do
    case $word in
    START) echo OK; continue ;;
    TURN) taken="$taken $rest" ;;
    BEGIN) ;;
    ABOUT) echo plodder; continue ;;
    END) exit ;;
    BOARD | DONE) echo ERROR; continue ;;
    *) continue ;;
    esac
    for y in 0 1 2 3 4 5 6 7 8; do for x in 0 1 2 3 4 5 6 7 8; do
        case "$taken " in *" $x,$y "*) ;; *) break 2 ;; esac
    done; done
    taken="$taken $x,$y"
    echo "$x,$y"
done
"""


def plodder(first=""):
    return f"#!/bin/sh\n{first}\n{PLODDER}".encode()


def zip_of(files, compression=zipfile.ZIP_DEFLATED):
    """As Windows makes one, with no run bits."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def tar_of(files, links=()):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
        for name, kind, target in links:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = kind, target
            archive.addfile(member)
    return out.getvalue()


class Author:
    def __init__(self, case, token):
        self.case, self.token = case, token

    def get(self, path=""):
        return self.case.daemon.get(f"/api/me{path}", self.token)

    def post(self, content, query=""):
        return self.case.daemon.request("POST", f"/api/me/submissions{query}", self.token, content)

    def send(self, content):
        """Returns the number of the version."""
        for offset in range(0, len(content), PART):
            answer = self.post(content[offset:offset + PART],
                               f"?offset={offset}&total={len(content)}" * (len(content) > PART))
            self.case.assertEqual(answer.status, 200 if offset + PART < len(content) else 202,
                                  answer.body)
        return answer.body["version"]

    def wait(self, number):
        """Returns that version once it has been built and tried."""
        return wait_for(lambda: next(
            (version for version in self.get()["versions"]
             if version["version"] == number
             and version["state"] in ("active", "failed", "replaced")), None))

    def submit(self, content, state="active"):
        version = self.wait(self.send(content))
        self.case.assertEqual(version["state"], state, version["log"])
        return version

    def states(self):
        return [version["state"] for version in self.get()["versions"]]


class AuthorCase(CommandCase):
    def course(self, names="ab", sections="", **settings):
        """Writes the tournament "cup", of these authors."""
        settings = {"format": "round-robin", "submissions": "yes", "size": 9, "best_of": None,
                    "games": 2, "move_time": "1m", **settings}
        engines = "".join(f"[engine {name}]\n" for name in names)
        return self.cup(f"{engines}{sections}[engines]\nswap2 = assisted\nstart_time = 1m\n",
                        **settings)

    def authors(self):
        return {link["name"]: Author(self, link["url"].partition("/author#")[2])
                for link in self.do("links")["links"]}

    def begin_course(self, *words, **settings):
        self.open(self.course(*words, **settings))
        return self.authors().values()

    def kept(self, folder):
        return sorted((self.folder / "gomokud.db.submissions" / folder).glob("*"))
