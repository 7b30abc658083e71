"""Runs gomokud on the faulty disk of disk_shim.c, and checks what is left of its database."""
import shutil

from engine_case import EngineCase

DURABLE_FILES = "gomokud.db", "gomokud.db-wal"


def identity(game):
    return game["match"], game["game"]


def comparable(games):
    """All of each game that does not depend on the clock or on the order of finishing."""
    return [{key: value for key, value in game.items()
             if key not in ("id", "times_ms", "opening_actions")}
            for game in sorted(games, key=identity)]


class DiskCase(EngineCase):
    def disk(self, **settings):
        """The environment for such a disk."""
        return {**self.preloading("disk_shim.c"),
                **{f"DISK_{name.upper()}": str(int(value)) for name, value in settings.items()}}

    def wipe(self):
        for path in self.folder.glob("gomokud.db*"):
            path.unlink()

    def copy_synced(self, folder):
        """Puts into `folder` the database as a power cut would leave it now."""
        folder.mkdir(exist_ok=True)
        for path in [folder / name for name in (*DURABLE_FILES, "gomokud.db-shm")]:
            path.unlink(missing_ok=True)
        for name in DURABLE_FILES:
            if (self.folder / f"{name}.synced").exists():
                shutil.copy(self.folder / f"{name}.synced", folder / name)

    def assert_sound(self, announced):
        """Looks at a copy, so that the next run has to recover the database itself."""
        shutil.rmtree(self.folder / "copy", ignore_errors=True)
        (self.folder / "copy").mkdir()
        for name in DURABLE_FILES:
            if (self.folder / name).exists():
                shutil.copy(self.folder / name, self.folder / "copy")
        self.assertEqual(self.query("PRAGMA integrity_check", db="copy/gomokud.db"), [("ok",)])
        self.assertEqual(len(set(map(identity, announced))), len(announced), "announced twice")
        stored = self.export() if announced else []
        self.assertEqual([game for game in announced if game not in stored], [])
