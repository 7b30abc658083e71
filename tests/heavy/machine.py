"""A throwaway copy of this machine, for root: an overlay in memory, in namespaces of its own."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import harness
from harness import wait_for

# /sys and /proc/sys are read-only, and systemd is left with no unit that would start by itself, so
# that nothing outside the copy is touched.
BOOT = """
    set -e
    mount -t tmpfs tmpfs "$1"
    cd "$1"
    mkdir upper work root
    mount -t overlay overlay -o lowerdir=/,upperdir=upper,workdir=work root
    cd root
    mount -t proc proc proc
    mount --bind -o ro proc/sys proc/sys
    mount -t sysfs -o ro sysfs sys
    mount -t cgroup2 cgroup2 sys/fs/cgroup
    for folder in dev run; do mount -t tmpfs -o mode=755 tmpfs $folder; done
    mkdir dev/pts dev/shm
    for folder in tmp dev/shm; do mount -t tmpfs tmpfs $folder; done
    cp -a /dev/null /dev/zero /dev/full /dev/random /dev/urandom /dev/tty /dev/fd /dev/std* dev
    mount -t devpts -o newinstance,ptmxmode=666 devpts dev/pts
    ln -s pts/ptmx dev/ptmx
    pivot_root . mnt
    umount -l /mnt
    rm -rf /etc/systemd/system/* /lib/systemd/system/*.wants /lib/systemd/system-generators/*
    rm -f /usr/sbin/policy-rc.d /etc/dpkg/dpkg.cfg.d/*
    echo entered
    exec env -i container=test setpriv --bounding-set -sys_boot,-sys_module,-sys_time,-sys_rawio \
        /lib/systemd/systemd --unit=basic.target --log-target=null
"""
ENVIRONMENT = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}
TOOLS = ["cpack", "dpkg-shlibdeps", "systemd-analyze", "bwrap", "man", "git"]
needs_machine = unittest.skipUnless(os.geteuid() == 0 and all(map(shutil.which, TOOLS)),
                                    "needs root, Debian's tools, systemd and bubblewrap")


def own_cgroup():
    mount = subprocess.check_output(["findmnt", "-nft", "cgroup2", "-o", "TARGET"], text=True)
    return Path(mount.strip() + Path("/proc/self/cgroup").read_text().split("0::")[1].strip())


def remove_cgroup(top):
    wait_for(lambda: "populated 0" in (top / "cgroup.events").read_text())
    for folder, _, _ in os.walk(top, topdown=False):
        os.rmdir(folder)


class Machine:
    """It boots systemd, and has an ordinary user called `player`. `on_end` is given cleanups."""

    def __init__(self, on_end):
        scratch = tempfile.TemporaryDirectory()
        on_end(scratch.cleanup)
        cgroup = Path(tempfile.mkdtemp(prefix="gomokud-test-", dir=own_cgroup()))
        on_end(remove_cgroup, cgroup)
        cgroup.chmod(0o755)
        holder = subprocess.Popen(
            ["setpriv", "--pdeathsig", "KILL",
             "unshare", "--mount", "--pid", "--net", "--ipc", "--uts", "--cgroup", "--kill-child",
             "sh", "-c", BOOT, "sh", scratch.name], stdin=subprocess.DEVNULL, env=ENVIRONMENT,
            stdout=subprocess.PIPE, preexec_fn=lambda: (cgroup / "cgroup.procs").write_text("0"))
        on_end(holder.communicate)
        on_end(holder.kill)
        assert holder.stdout.readline() == b"entered\n", "the copy could not be set up"
        self.init = Path(f"/proc/{holder.pid}/task/{holder.pid}/children").read_text().strip()
        wait_for(self.path("/run/systemd/private").exists)
        self.run("systemctl is-system-running --wait")
        # A sandbox can mount a /proc of its own only where no part of this one is covered.
        self.run("umount /proc/sys && useradd --create-home player")

    def path(self, inside):
        return Path(f"/proc/{self.init}/root{inside}")

    def receive_package(self):
        """Makes the Debian package of the build, as /tmp/gomokud.deb."""
        self.run("rm -f /var/lib/man-db/auto-update")  # or each install indexes all pages
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run(["cpack", "-B", scratch], cwd=harness.BUILD, check=True)
            shutil.copy(*Path(scratch).glob("gomokud_*.deb"), self.path("/tmp/gomokud.deb"))

    def run(self, script, user="root"):
        """Runs it in the user's home, and returns all that it printed. It must succeed."""
        done = subprocess.run(
            ["nsenter", "--all", "--target", self.init, "runuser", "-u", user, "--",
             "sh", "-ec", f"cd\n{script}"], env=ENVIRONMENT, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
            timeout=4 * harness.PATIENCE)
        assert done.returncode == 0, f"{script}\n{done.stdout}"
        return done.stdout
