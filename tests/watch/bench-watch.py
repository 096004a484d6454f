#!/usr/bin/env python3
"""Times loops of tiny launches with and without `watch`, by the program's own clock.

The clock starts after the launches whose buffers are captured. Usage: bench-watch.py CLI SCENES
"""
import json
import statistics
import subprocess
import sys
import time

ROUNDS = 7
LAUNCHES = 100_000


def read_seconds(printed: str) -> float:
    total, seconds = printed.split()
    if int(total) != 64 * (1 + LAUNCHES // 2):
        sys.exit(f"The program did not do its whole job: it printed {total}")
    return float(seconds)


def measure(cli: str, program: list[str]) -> None:
    alone, watched, extra = [], [], []
    for _ in range(ROUNDS):
        alone.append(read_seconds(subprocess.check_output(program, text=True)))
        start = time.monotonic()
        report = json.loads(subprocess.check_output([cli, "watch", "--json", "--", *program]))
        if report["launches_seen"] != LAUNCHES:
            sys.exit(f"Only {report['launches_seen']} launches were seen")
        watched.append(read_seconds(report["program"]["stdout"]))
        extra.append(time.monotonic() - start - watched[-1])
    own, slowed = statistics.median(alone), statistics.median(watched)
    print(f"{program[1]}: {own:.3f} s alone, {slowed:.3f} s watched ({slowed / own - 1:+.1%}), "
          f"and {statistics.median(extra):.2f} s to start and to judge")


for scene in ["loop", "waiting_loop"]:
    measure(sys.argv[1], [sys.argv[2], scene, str(LAUNCHES)])
