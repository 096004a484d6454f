"""`check` beside `oclgrind-kernel --data-races`. Usage: check-oclgrind.py GROUPSCOPE-CLI

Times are of the whole process. Memory is the peak resident size of the largest process, workers
and compiler included. Each NAME-x10.sim has about ten times the work-items of NAME.sim.
"""

import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

LAUNCHES = Path(__file__).resolve().parent / "launches"
RUNS = 3
SKIPPED = 77


class Case(NamedTuple):
    name: str
    racy: bool
    growth: float  # of the loop iterations in all items together, in NAME-x10.sim


CASES = [
    Case("accumulate", True, 10),
    Case("lu", True, (200 / 64) ** 4),
    Case("matmul", False, (400 / 128) ** 3),
    Case("tree", False, 10),
]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run_once(command: list[str], status: int) -> Cost:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=LAUNCHES, stdout=quiet, stderr=quiet) as process:
        _, ending, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(ending)
    if process.returncode != status:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)


def measure(command: list[str], status: int, runs: int = RUNS) -> Cost:
    costs = [run_once(command, status) for _ in range(runs)]
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


def main(cli: str) -> int:
    if not shutil.which("oclgrind-kernel"):
        print("This needs Oclgrind.")
        return SKIPPED
    ours, ratios = {}, []
    print(f"{'':12}{'check':>20}{'Oclgrind':>20}{'speed':>9}")
    for case in CASES:
        mine = ours[case] = measure([cli, "check", f"{case.name}.sim"], int(case.racy))
        peer = measure(["oclgrind-kernel", "--data-races", f"{case.name}.sim"], 0)
        ratios.append(peer.seconds / mine.seconds)
        costs = "".join(f"{c.seconds:10.3f} s{c.megabytes:5.0f} MB" for c in (mine, peer))
        print(f"{case.name:12}{costs}{ratios[-1]:8.1f}x", flush=True)
    print(f"Geometric mean: {statistics.geometric_mean(ratios):.1f}x\n")

    print(f"{'x10 items':12}{'work':>9}{'time':>9}{'memory':>9}")
    for case in CASES:
        command = [cli, "check", f"{case.name}-x10.sim", "--timeout", "600"]
        large = measure(command, int(case.racy), runs=1)
        seconds, memory = (after / before for after, before in zip(large, ours[case]))
        print(f"{case.name:12}{case.growth:8.1f}x{seconds:8.1f}x{memory:8.1f}x", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(os.path.abspath(sys.argv[1])))
