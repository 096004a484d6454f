#!/usr/bin/env python3
"""Holds each folder of src to what it may use, and allows no circles between files.

A file uses another if it includes its header or links against one of its symbols. A .c file and
its .h count as one. Usage: test-layout.py BUILD-FOLDER
"""
import graphlib
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2] / "src"
CORE = ["base", "model", "engine", "formats", "lessons", "analysis", "marking"]
WORKER = ["base", "model", "engine"]
SIM = ["workers/sim/" + part for part in ["vm", "compile", "explain", "check", "run", "parse"]]
FRONT = CORE + ["draw"]

MAY_USE = {
    **{folder: CORE[:place] for place, folder in enumerate(CORE)},
    "formats": ["base", "model"],
    "lessons": ["base", "model", "formats"],
    "draw": ["base", "model"],
    "cli": FRONT,
    "layer": ["model"],  # for the format of its records; it links nothing
    "workers/device": WORKER,
    **{folder: WORKER + SIM[:place] for place, folder in enumerate(SIM)},
    "workers/sim": WORKER + SIM,
    "app/widgets": FRONT,
}
PAGES = ["app/" + page.name for page in (SOURCE / "app").iterdir() if page.is_dir()]
for page in PAGES:
    MAY_USE.setdefault(page, FRONT + ["app/widgets"])
MAY_USE["app"] = MAY_USE["app/shell"] = FRONT + PAGES


def name_of(path: Path) -> str:
    return str(path.relative_to(SOURCE).with_suffix(""))


def folder_of(name: str) -> str:
    return max((folder for folder in MAY_USE if name.startswith(folder + "/")), key=len)


def read_uses(build: Path) -> dict[str, set[str]]:
    uses = defaultdict(set)
    for path in SOURCE.rglob("*.[ch]"):
        for header in re.findall(r'^#include "((?!kernels/).*/.*)"', path.read_text(), re.M):
            uses[name_of(path)].add(name_of(SOURCE / header))
    objects = {}
    for command in json.loads((build / "compile_commands.json").read_text()):
        path = (build / command["file"]).resolve()
        if SOURCE in path.parents and (build / command["output"]).exists():
            objects[command["output"]] = name_of(path)
    listing = subprocess.check_output(["nm", "-APg", *objects], cwd=build, text=True)
    symbols = [(objects[row[0][:-1]], row[1], row[2])
               for row in map(str.split, listing.splitlines()) if row[1].startswith("gsc_")]
    homes = {symbol: name for name, symbol, kind in symbols if kind != "U"}
    for name, symbol, kind in symbols:
        if kind == "U" and symbol in homes:
            uses[name].add(homes[symbol])
    return {name: used - {name} for name, used in uses.items()}


def find_leaks(uses: dict[str, set[str]]) -> list[str]:
    return [f"{name} uses {other}" for name, used in sorted(uses.items()) for other in sorted(used)
            if folder_of(other) not in MAY_USE[folder_of(name)] + [folder_of(name)]]


def find_circles(uses: dict[str, set[str]]) -> list[str]:
    circles: list[str] = []
    while True:
        try:
            graphlib.TopologicalSorter(uses).prepare()
            return circles
        except graphlib.CycleError as error:
            circle = error.args[1]
            circles.append(" <- ".join(circle))
            uses = {**uses, circle[1]: uses[circle[1]] - {circle[0]}}


def main() -> bool:
    uses = read_uses(Path(sys.argv[1]))
    results = {"folders": find_leaks(uses), "circles": find_circles(uses)}
    print(f"1..{len(results)}")
    for number, (name, faults) in enumerate(results.items(), 1):
        for fault in faults:
            print("#", fault)
        print("not ok" if faults else "ok", number, f"/layout/{name}")
    return any(results.values())


if __name__ == "__main__":
    sys.exit(main())
