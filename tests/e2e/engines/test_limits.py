"""Limits on an engine's whole process tree, and that nothing of it is left behind."""
import os
import signal
import unittest

import harness
from engine_case import EngineCase, on, scripted
from harness import wait_for
from processes import is_stopped

ESCAPES = on("move1", """
    import signal
    if os.fork() == 0:
        os.setsid()
        if os.fork() == 0:
            for number in (signal.SIGTERM, signal.SIGHUP): signal.signal(number, signal.SIG_IGN)
            open('escaped', 'w').close()
            hang()
        os._exit(0)
    os.wait()
    while not os.path.exists('escaped'): time.sleep(0.01)""")


class Memory(EngineCase):
    def test_the_limit_is_on_the_sum_of_the_tree(self):
        children = on("move2", """
            for _ in range(4):
                if os.fork() == 0:
                    os.setsid(); held = b'x' * (50 << 20); hang()
            hang()""")
        self.assert_lost(self.play(scripted(*children, memory="100MiB"))[0], "a", "memory")

    def test_address_space_and_shared_pages_are_not_counted(self):
        frugal = on("move1", """
            import mmap
            mapped = mmap.mmap(-1, 8 << 30, flags=mmap.MAP_PRIVATE | 0x4000)  # MAP_NORESERVE
            held = b'x' * (60 << 20)
            for _ in range(4):
                if os.fork() == 0: hang()
            time.sleep(0.2)""")
        self.assert_played_out(self.play(scripted(*frugal, memory="100MiB")))

    def test_an_engine_that_uses_all_that_it_was_told_has_headroom(self):
        full = on("move1", "held = b'x' * (100 << 20); time.sleep(0.2)")
        self.assert_played_out(self.play(scripted(*full, memory="100MiB")))

    def test_each_game_stores_peak_memory_and_cpu_time(self):
        works = on("move1", """
            held = b'x' * (80 << 20)
            until = time.process_time() + 0.3
            while time.process_time() < until: pass""")
        self.play(scripted(*works, reuse="yes"), games=2)
        (memory, cpu, idle_memory), = self.query(
            "SELECT opener_peak_memory, opener_cpu_ms, second_peak_memory FROM game WHERE number=1")
        self.assertTrue(idle_memory < 80 << 20 < memory, (idle_memory, memory))
        self.assertGreaterEqual(cpu, 300)
        (reused_cpu,), = self.query("SELECT second_cpu_ms FROM game WHERE number = 2")
        self.assertLess(reused_cpu, cpu - 200)


class Cores(EngineCase):
    def hold_the_opponents_turn(self, **settings):
        """Engine a leaves a child that ticks into a file. Returns while its opponent thinks."""
        ticks = on("move1", """
            if os.fork() == 0:
                os.setsid()
                while True: open('ticks', 'a').write('.'); time.sleep(0.005)
            while not os.path.exists('ticks'): time.sleep(0.01)""")
        self.tournament(scripted(*ticks, **settings),
                        scripted(*on("move2", "open('thinking', 'w'); hang()")))
        self.start()
        wait_for((self.engine_folder / "thinking").exists)

    def test_suspend_stops_the_whole_tree_on_the_opponents_time(self):
        self.hold_the_opponents_turn(suspend="yes")
        wait_for(lambda: sum(map(is_stopped, self.engine_processes())) == 2)

    def test_without_it_the_tree_runs_on(self):
        self.hold_the_opponents_turn()
        ticks = self.engine_folder / "ticks"
        before = ticks.stat().st_size
        wait_for(lambda: ticks.stat().st_size > before + 40)

    def test_a_suspended_engine_is_reused_and_told_to_end(self):
        games = self.play(scripted("--log", "a", suspend="yes", reuse="yes"), games=3)
        self.assert_played_out(games)
        self.assertEqual((self.received("a").count("RESTART"), self.received("a")[-1]), (2, "END"))

    @unittest.skipIf(len(os.sched_getaffinity(0)) < 2, "needs two cores")
    def test_pinned_tables_have_cores_of_their_own_and_cannot_leave_them(self):
        strays = on("move1", """
            mine = os.sched_getaffinity(0)
            os.sched_setaffinity(0, range(os.cpu_count()))
            while os.sched_getaffinity(0) != mine: time.sleep(0.01)
            print(*mine, file=open('cores', 'a'), flush=True)
            while len(open('cores').readlines()) < 2: time.sleep(0.01)""")
        self.assert_played_out(self.play(scripted(*strays), games=2, concurrency=2, pin="yes"))
        first, second = (set(line.split()) for line in self.received("cores"))
        self.assertFalse(first & second)


class Floods(EngineCase):
    def test_a_flood_is_no_forfeit_and_eats_no_memory(self):
        flood = on("move1", """
            for _ in range(2000):
                os.write(1, b'MESSAGE ' + b'x' * 50000 + b'\\n'); os.write(2, b'e' * 50000)
            for _ in range(2000): os.write(1, b'y' * 50000)
            say('')""")
        waits = on("move2", """
            open('flooded', 'w').close()
            while os.path.exists('flooded'): time.sleep(0.01)""")
        self.tournament(scripted(*flood, log="yes", output="64KiB"), scripted(*waits))
        daemon = self.start()
        wait_for((self.engine_folder / "flooded").exists)
        with open(f"/proc/{daemon.pid}/status") as status:
            peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
        (self.engine_folder / "flooded").unlink()
        self.assertLess(peak, 90 << 10)  # KiB, of 200 MB written; roomy for the sanitizers
        self.assert_played_out(harness.records(daemon.communicate()[0]))
        (log,), = self.query("SELECT text FROM protocol_log")
        self.assertLess(len(log), 70 << 10)
        self.assertIn("past the `output` limit", log)


class Survivors(EngineCase):
    def test_no_descendant_outlives_its_game(self):
        waits = on("move1", "if not once('first'): open('second game', 'w'); hang()")
        self.tournament(scripted(*ESCAPES), scripted(*waits), games=2)
        self.start()
        wait_for((self.engine_folder / "second game").exists)
        self.assertEqual(len(self.engine_processes()), 2)

    def test_engines_that_follow_each_other_have_their_own_ids_and_cpu_times(self):
        notes = on("move1", """
            print(os.getpid(), file=open('ids', 'a'), flush=True)
            until = time.process_time() + 0.3 * once('first')
            while time.process_time() < until: pass""")
        self.play(scripted(*notes), scripted(*notes), games=3)
        self.assertEqual(len(set(self.received("ids"))), 6)
        first, *later = (time for time, in self.query(
            "SELECT max(opener_cpu_ms, second_cpu_ms) FROM game ORDER BY number"))
        self.assertLess(max(later), first - 150)

    def test_a_crash_is_seen_though_a_child_holds_the_pipes(self):
        self.assert_lost(self.play(scripted(*ESCAPES, *on("move2", "die()")))[0], "a", "crash")
        self.assertEqual(self.engine_processes(), [])

    def test_nothing_outlives_a_killed_daemon(self):
        self.tournament(scripted(*ESCAPES, suspend="yes"),
                        scripted(*on("move1", "open('thinking', 'w'); hang()")))
        daemon = self.start()
        wait_for((self.engine_folder / "thinking").exists)
        self.assertEqual(len(self.engine_processes()), 3)
        daemon.send_signal(signal.SIGKILL)
        wait_for(lambda: not self.engine_processes())


if __name__ == "__main__":
    harness.main()
