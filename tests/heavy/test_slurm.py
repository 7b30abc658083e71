"""contrib/slurm on a real Slurm of one node, which lives in a scratch folder and in a network
namespace that has nothing but loopback."""
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import harness
from engine_case import on, scripted
from harness import wait_for
from shard_case import SUBMIT, ShardCase

os.environ["PATH"] += ":/usr/sbin:/sbin"
PROGRAMS = "munged", "slurmctld", "slurmd", "sbatch", "squeue", "scontrol", "ip", "unshare"
NETWORK = os.readlink("/proc/self/ns/net")
IS_ISOLATED = os.environ.get("GOMOKUD_OUTER_NETWORK", NETWORK) != NETWORK
CONFIGURATION = """
    ClusterName=test
    SlurmctldHost={host}(127.0.0.1)
    SlurmUser=root
    AuthType=auth/munge
    AuthInfo=socket={home}/munge.socket,cred_expire=5
    CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
    ProctrackType=proctrack/linuxproc
    TaskPlugin=task/none
    MpiDefault=none
    MailProg=/bin/true
    SelectType=select/cons_tres
    SelectTypeParameters=CR_CPU
    SchedulerParameters=batch_sched_delay=0,sched_interval=1
    SlurmdParameters=config_overrides
    StateSaveLocation={home}/state
    SlurmdSpoolDir={home}/spool
    SlurmctldPidFile={home}/slurmctld.pid
    SlurmdPidFile={home}/slurmd.pid
    SlurmctldLogFile={home}/slurmctld.log
    SlurmdLogFile={home}/slurmd.log
    NodeName=node NodeHostname={host} NodeAddr=127.0.0.1 CPUs=6
    PartitionName=all Nodes=node Default=YES State=UP
    """
# Games after the first two wait for a file, so the shards are caught in the middle.
GATED = on("move1", """
    if not any(once(f"game{n}") for n in range(2)):
        while not os.path.exists("go"):
            time.sleep(0.05)
    """)


def can_run():
    return (os.geteuid() == 0 and all(map(shutil.which, PROGRAMS)) and
            subprocess.run(["unshare", "--net", "true"]).returncode == 0)


@unittest.skipUnless(IS_ISOLATED, "needs root, Slurm, munge and a network namespace")
class OnSlurm(ShardCase):
    def call(self, *words):
        done = subprocess.run(list(map(str, words)), cwd=self.folder, env=self.env, text=True,
                              capture_output=True, timeout=harness.PATIENCE)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def serve(self, *words):
        daemon = subprocess.Popen(words, env=self.env, stdin=subprocess.DEVNULL)
        self.addCleanup(daemon.wait)
        self.addCleanup(daemon.terminate)

    def start_munge(self, home):
        key = home / "munge.key"
        key.write_bytes(os.urandom(128))
        key.chmod(0o600)
        self.serve("munged", "--foreground", f"--key-file={key}", f"--socket={home}/munge.socket",
                   f"--pid-file={home}/munge.pid", f"--seed-file={home}/munge.seed")
        wait_for((home / "munge.socket").exists)

    def start_slurm(self):
        scratch = tempfile.TemporaryDirectory(prefix="slurm")  # slurm.conf takes no spaces
        self.addCleanup(scratch.cleanup)
        home = Path(scratch.name)
        home.chmod(0o755)
        self.env = {key: value for key, value in os.environ.items()
                    if not key.startswith(("SLURM_", "SBATCH_"))}
        self.env["SLURM_CONF"] = str(self.write(home / "slurm.conf", CONFIGURATION.format(
            home=home, host=socket.gethostname().split(".")[0])))
        self.write(home / "cgroup.conf", "CgroupPlugin=cgroup/v1\n")
        (home / "state").mkdir()
        (home / "spool").mkdir()
        self.call("ip", "link", "set", "lo", "up")
        self.call("ip", "address", "replace", "127.0.0.2/8", "dev", "lo")
        self.start_munge(home)
        self.serve("slurmctld", "-D")
        self.serve("slurmd", "-D", "-N", "node")
        wait_for(lambda: "State=IDLE" in self.call("scontrol", "show", "node"))

    def wait_for_queue(self):
        wait_for(lambda: not self.call("squeue", "--noheader"))

    def cancel(self, jobs):
        subprocess.run(["scancel", *jobs], env=self.env, capture_output=True)
        self.wait_for_queue()

    def shard_with_games(self, shared):
        """The number of a shard whose copy in the shared folder has a game, or None."""
        return next((number for number in (1, 2, 3)
                     if (copy := shared / f"shard-{number}-of-3.db").exists() and self.count(copy)),
                    None)

    def test_a_requeued_shard_resumes_and_the_merge_equals_one_run(self):
        self.start_slurm()
        self.tournament(scripted(*GATED), scripted("--wins"), games=18, move_time="100s")
        shared, local = self.folder / "it's 100% shared", self.folder / "node's disk"
        local.mkdir()
        jobs = self.call(SUBMIT, "--gomokud", harness.GOMOKUD, "--folder", shared, "--scratch",
                         local, "--interval", 1, "cup.ini", 3, "--", "--cpus-per-task=2",
                         "--comment=two words").split()[1::2]
        self.addCleanup(self.cancel, jobs)
        wait_for(lambda: self.shard_with_games(shared))
        number = self.shard_with_games(shared)
        copy, log = shared / f"shard-{number}-of-3.db", shared / f"shard-{number}.log"
        moments = "SELECT number, finished_at FROM game"
        before = self.query(moments, db=copy)

        self.call("scontrol", "requeue", f"{jobs[0]}_{number}")
        wait_for(lambda: "is not finished" in log.read_text())
        self.assertEqual(self.state(copy), "paused")
        (self.engine_folder / "go").touch()
        self.wait_for_queue()

        self.assertIn("Going on from", log.read_text())
        self.assert_like_one_run(shared / "merged.db")
        self.assertLessEqual(set(before), set(self.query(moments, db=shared / "merged.db")))
        self.assertEqual(self.query("SELECT value FROM setting WHERE key = 'concurrency'", db=copy),
                         [("2",)])
        for job in jobs:
            shown = self.call("scontrol", "--oneliner", "show", "job", job).splitlines()
            self.assertTrue(all("JobState=COMPLETED" in line and "Comment=two words" in line
                                for line in shown), shown)
        self.assertEqual(list(local.iterdir()), [])

    def test_a_test_goes_on_in_waves_and_stops_where_one_run_does(self):
        self.start_slurm()
        self.write_test()
        shared = self.folder / "it's 100% shared"
        submit = [SUBMIT, "--gomokud", harness.GOMOKUD, "--folder", shared, "--scratch",
                  self.folder, "--wave", "12", "cup.ini", "2", "--", "--cpus-per-task=2"]

        def refusal():
            done = subprocess.run(submit, cwd=self.folder, env=self.env, text=True,
                                  capture_output=True)
            self.assertEqual(done.returncode, 2, done.stderr)
            return done.stderr

        self.addCleanup(self.cancel, ["--partition=all"])
        held = self.call(submit[0], "--only", 1, *submit[1:], "--hold").split()[1::2]
        self.assertIn("under way", refusal())
        self.call("scontrol", "release", ",".join(held))
        self.wait_for_queue()
        self.assertIn("is not complete", (shared / "merge.log").read_text())

        self.call(*submit)
        self.wait_for_queue()
        self.assert_like_one_test(shared / "merged.db")
        self.assertIn("H1 is accepted", (shared / "merge.log").read_text())
        waves = -(-len(self.games("one.db")) // 12)
        self.assertGreater(waves, 1)
        self.assertEqual(len(list(shared.glob("games-*"))), waves)
        self.assertIn("is over", refusal())


if __name__ == "__main__":
    if not IS_ISOLATED and can_run():
        os.execvpe("unshare", ["unshare", "--net", sys.executable, "-B", *sys.argv],
                   {**os.environ, "GOMOKUD_OUTER_NETWORK": NETWORK})
    harness.main()
