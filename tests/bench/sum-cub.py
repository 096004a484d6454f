"""sum/tuned beside CUB, through CuPy, on an NVIDIA GPU. Usage: sum-cub.py GROUPSCOPE-CLI"""

import json
import os
import statistics
import subprocess
import sys
import time
from typing import Any

SIZE = 2**28
ROUNDS = 3
RUNS = 101
SKIPPED = 77


def time_tuned(cli: str) -> float:
    options = ["--on", "gpu", "--size", str(SIZE), "--runs", str(RUNS), "--json"]
    output = subprocess.run([cli, "bench", "sum/tuned", *options], check=True, capture_output=True)
    return float(json.loads(output.stdout)["points"][0]["seconds"])


def time_cub(values: Any, expected: float) -> float:
    seconds = []
    for _ in range(RUNS):
        start = time.perf_counter()
        total = float(values.sum())
        seconds.append(time.perf_counter() - start)
        if abs(total / expected - 1) > 1e-4:
            raise ValueError(f"CUB gave {total}, not {expected}")
    return statistics.median(seconds)


def main(cli: str) -> int:
    os.environ["CUPY_ACCELERATORS"] = "cub"
    try:
        import cupy
    except ImportError:
        print("This needs CuPy.")
        return SKIPPED
    values = cupy.random.default_rng(1).random(SIZE, dtype=cupy.float32)
    expected = float(values.sum(dtype=cupy.float64))
    rounds = [(time_tuned(cli), time_cub(values, expected)) for _ in range(ROUNDS)]
    tuned, cub = (statistics.median(times) for times in zip(*rounds))
    times = f"sum/tuned {tuned * 1e3:.3f} ms, CUB {cub * 1e3:.3f} ms"
    print(f"{SIZE} floats: {times}, {cub / tuned:.2f}x")
    return 0


if __name__ == "__main__":
    sys.exit(main(os.path.abspath(sys.argv[1])))
