"""`check` beside `oclgrind-kernel --data-races`, on the launches in launches/.

Times are of the whole command: the median of five runs of `check`, and one run of Oclgrind. Memory
is the peak resident size of the largest process, workers and compiler included. A run of `check`
counts only if it checked every group and found just what is there. The exit status is 1 if a run
fell short or an aim is missed.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

LAUNCHES = Path(__file__).resolve().parent / "launches"
USUAL = ["accumulate", "lu", "matmul", "tree", "bitonic", "nbody"]
LARGEST = "matmul-1024"
RACY = {"accumulate", "lu"}
LEAST_MEAN, LEAST_EACH = 120, 50
RUNS = 5
SKIPPED = 77


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:9.3f} s{self.cpu_seconds:9.3f} s{self.megabytes:5.0f} MB"


def run(command: list[str], status: int) -> tuple[Cost, bytes]:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=LAUNCHES, stdout=output, stderr=subprocess.DEVNULL)
        _, ending, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(ending)
        if process.returncode != status:
            sys.exit(f"{' '.join(command)} ended with status {process.returncode}.")
        output.seek(0)
        cost = Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)
        return cost, output.read()


def check(cli: str, name: str) -> Cost:
    cost, output = run([cli, "check", f"{name}.sim", "--json"], int(name in RACY))
    report = json.loads(output)
    kinds = {finding["kind"] for finding in report["findings"]}
    if not report["checked"] or report["sampled"]:
        sys.exit(f"{name} was not checked whole.")
    if kinds != ({"race-between-groups"} if name in RACY else set()):
        sys.exit(f"{name} has the wrong findings: {sorted(kinds)}.")
    return cost


def compare(cli: str, names: list[str]) -> bool:
    ratios, lighter = [], True
    columns = f"{'time':>11}{'CPU':>11}{'memory':>8}"
    print(f"{'':15}{'check':>30}{'Oclgrind':>30}\n{'':15}{columns}{columns}{'speed':>8}")
    for name in names:
        runs = [check(cli, name) for _ in range(RUNS)]
        ours = sorted(runs)[RUNS // 2]._replace(megabytes=max(cost.megabytes for cost in runs))
        theirs, _ = run(["oclgrind-kernel", "--data-races", f"{name}.sim"], 0)
        ratios.append(theirs.seconds / ours.seconds)
        lighter &= ours.megabytes <= theirs.megabytes
        print(f"{name:15}{ours}{theirs}{ratios[-1]:7.0f}x", flush=True)
    mean = statistics.geometric_mean(ratios)
    print(f"Geometric mean: {mean:.0f}x, of {LEAST_MEAN}x wanted.")
    print(f"Slowest: {min(ratios):.0f}x, of {LEAST_EACH}x wanted.")
    return mean >= LEAST_MEAN and min(ratios) >= LEAST_EACH and lighter


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path, help="the path of groupscope-cli")
    parser.add_argument("names", nargs="*", default=USUAL, help="other launches, without .sim")
    arguments = parser.parse_args()
    if not shutil.which("oclgrind-kernel"):
        print("This needs Oclgrind.")
        return SKIPPED
    cli = str(arguments.cli.resolve())
    met = compare(cli, arguments.names)
    print(f"{LARGEST:15}{check(cli, LARGEST)}")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
