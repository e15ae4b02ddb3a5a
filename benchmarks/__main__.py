"""python -m benchmarks [--storage sqlite] [--scale 0.1] [MEASURE ...]"""

import argparse
import multiprocessing
import resource
import sys
from importlib import import_module

import django

from benchmarks.rig import Rig

MEASURES = (
    "visits",
    "classroom",
    "whole_days",
    "finishes",
    "moves",
    "crowd",
    "idle",
    "rush",
    "midnight",
    "closing",
    "turn",
    "big_account",
    "practice",
    "training",
    "top_page",
    "disk",
    "long_puzzle",
    "judging",
    "play_page",
    "races",
    "leaderboards",
    "gradebook",
    "series",
    "reminders",
    "audit",
)
STORAGES = ("postgres", "sqlite")


def run_measure(name: str, storage: str, scale: float) -> None:
    with Rig(storage, scale) as rig:
        django.setup()
        for figure in import_module(f"benchmarks.measures.{name}").measure(rig):
            print(f"  {figure}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure Fewest beside its baselines.")
    parser.add_argument("measures", nargs="*", help=f"all by default: {', '.join(MEASURES)}")
    parser.add_argument("--storage", choices=STORAGES, help="both by default")
    parser.add_argument("--scale", type=float, default=1, help="a share of the full load")
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"unknown measures: {', '.join(sorted(unknown))}")
    if not 0 < options.scale <= 1:
        parser.error("--scale is above 0 and at most 1")
    most_files = min(resource.getrlimit(resource.RLIMIT_NOFILE)[1], 20_000)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    for storage in [options.storage] if options.storage else STORAGES:
        for name in options.measures or MEASURES:
            print(f"{name} on {storage}", flush=True)
            # A process each, because Django reads its database settings once.
            process = multiprocessing.get_context("fork").Process(
                target=run_measure, args=(name, storage, options.scale)
            )
            process.start()
            process.join()
            if process.exitcode:
                sys.exit(process.exitcode)


if __name__ == "__main__":
    main()
