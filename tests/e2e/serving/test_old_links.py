"""Links that a gomokud of format 2 gave out: each still opens its own tournament, and no other."""
import base64
import hashlib
import shutil
import struct

import harness
from command_case import CommandCase
from daemon_case import Player
from harness import wait_for

KEY = bytes(range(64))


def encode(mac, tournament, entry):
    return base64.urlsafe_b64encode(mac + struct.pack("<II", tournament, entry)).decode()


def sign(text, key):
    return hashlib.blake2b(text.encode(), digest_size=16, key=key).digest()


class OldLinks(CommandCase):
    """An and Bình are the first two entries of both `swiss` and `phones`."""

    def setUp(self):
        super().setUp()
        shutil.copy(harness.ROOT / "tests/store/releases/format-2.db", self.folder / "gomokud.db")
        self.write("gomokud.db.key", KEY).chmod(0o600)
        self.query("UPDATE tournament SET served_from = ? WHERE served_from NOT NULL",
                   str(self.folder))
        self.tokens = {}
        for number, seed, name, entry, player, generation in self.query(
                "SELECT id, seed, t.name, position - 1, e.name, link_generation FROM entry e"
                " JOIN tournament t ON id = tournament_id WHERE kind = 'human'"):
            text = f"{number} {seed} {generation} {len(name.encode())} {name}{player}"
            self.tokens[name, player] = encode(sign(text, KEY[:32]), number, entry)
        self.open()

    def owner(self, token):
        answer = self.daemon.request("GET", "/api/me", token)
        if answer.status != 200:
            return answer.status
        return answer.body["tournament"], answer.body["name"]

    def assert_each_opens_only_its_own(self):
        self.assertEqual(len(self.tokens), 7)
        places = {struct.unpack("<II", base64.urlsafe_b64decode(token)[16:])
                  for token in self.tokens.values()}
        places |= {(number, 2 ** 32 - 1) for number, _ in places} | {(1, 0), (99, 0), (0, 0)}
        for owner, token in self.tokens.items():
            mac = base64.urlsafe_b64decode(token)[:16]
            for other in {encode(mac, *place) for place in places} - {token}:
                self.assertEqual(self.owner(other), 401)
            self.assertEqual(self.owner(token), owner)

    def finish_phones(self):
        self.do("forfeit", tournament="phones", match=1, player="Bình")
        self.wait_until_finished("phones")
        self.restart()

    def test_they_are_the_links_of_today(self):
        self.assertEqual(self.token, encode(sign("organiser", KEY[32:]), 0, 0))
        self.assertEqual({(name, player): each.token for name in ("swiss", "phones")
                          for player, each in self.daemon.players(name).items()}, self.tokens)
        self.assert_each_opens_only_its_own()

    def test_a_game_goes_on_but_not_with_the_link_of_another_tournament(self):
        game = Player(self.daemon, self.tokens["phones", "An"]).game()
        self.assertEqual(game["moves"], ["j10", "k11", "h9"])
        statuses = [Player(self.daemon, self.tokens[name, "An"])
                    .send(action="ready", game=game["id"]).status for name in ("swiss", "phones")]
        self.assertEqual([status == 200 for status in statuses], [False, True])

    def test_they_outlast_the_end_of_their_tournament(self):
        self.finish_phones()
        self.assert_each_opens_only_its_own()
        self.restart()
        token = self.tokens["phones", "An"]
        self.assertEqual(self.daemon.request("POST", "/api/commands", token, {}).status, 403)
        wait_for(lambda: Player(self.daemon, token).me()["state"] == "finished")

    def test_renewing_one_leaves_the_other_of_the_same_person(self):
        self.finish_phones()
        self.do("renew", tournament="phones", player="An")
        self.restart()
        self.assertEqual([self.owner(self.tokens[name, "An"]) for name in ("phones", "swiss")],
                         [401, ("swiss", "An")])


if __name__ == "__main__":
    harness.main()
