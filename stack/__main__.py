"""Start PostgreSQL, Redis, a web process and a worker, all throwaway and on loopback."""

import os
import signal
import subprocess
import sys
import time
from argparse import REMAINDER, ArgumentParser
from contextlib import suppress

from stack.process import NotInstalledError, Process
from stack.site import Web, Worker
from stack.storage import Postgres, Redis


def serve(postgres: Postgres, redis: Redis, port: int, workers: int) -> int:
    settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    print("To run other commands on this site:\n  export", *map("=".join, settings.items()))
    print("Ctrl-C stops everything and deletes the data.", flush=True)
    with Web(settings, "--workers", str(workers), port=port) as web, Worker(settings) as worker:
        _follow_logs(web, worker)
    return 1


def run(postgres: Postgres, redis: Redis, command: list[str]) -> int:
    servers = {"TEST_DATABASE_URL": postgres.url, "TEST_REDIS_URL": redis.url}
    return subprocess.call(command, env={**os.environ, **servers})


def _follow_logs(*processes: Process) -> None:
    """Print what they print, until one of them ends."""
    shown = dict.fromkeys(processes, 0)
    all_running = True
    while all_running:
        time.sleep(0.2)
        all_running = all(process.running for process in processes)
        for process in processes:
            news = process.log[shown[process] :]
            shown[process] += len(news)
            print(news, end="", flush=True)


def main() -> int:
    parser = ArgumentParser(prog="python -m stack", description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--workers", type=int, default=1, help="web processes")
    parser.add_argument(
        "command",
        nargs=REMAINDER,
        help="run this in place of the site, with TEST_DATABASE_URL and TEST_REDIS_URL set",
    )
    arguments = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A site may be measured, but a command's tests gain nothing by waiting for the disk.
    durable = not arguments.command
    with suppress(KeyboardInterrupt), Postgres(durable=durable) as postgres, Redis() as redis:
        if arguments.command:
            return run(postgres, redis, arguments.command)
        return serve(postgres, redis, arguments.port, arguments.workers)
    return 130


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (NotInstalledError, RuntimeError) as error:
        sys.exit(str(error))
