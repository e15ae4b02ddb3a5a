"""Plays a Tower practice run through the public API.

python examples/practice.py http://127.0.0.1:8000
"""

import json
import sys
from collections import deque
from itertools import permutations
from typing import Any

import httpx
from websockets.sync.client import connect


def solve(puzzle: dict[str, Any]) -> list[str]:
    """Breadth-first search, so the first line found is a shortest one."""
    start, goal = (tuple(map(tuple, puzzle[key])) for key in ("start", "goal"))
    lines: dict[Any, list[str]] = {start: []}
    queue = deque([start])
    while goal not in lines:
        pegs = queue.popleft()
        for source, target in permutations(range(3), 2):
            if pegs[source] and len(pegs[target]) < puzzle["heights"][target]:
                moved = list(pegs)
                moved[source], moved[target] = pegs[source][:-1], pegs[target] + pegs[source][-1:]
                if tuple(moved) not in lines:
                    lines[tuple(moved)] = [*lines[pegs], f"{source}{target}"]
                    queue.append(tuple(moved))
    return lines[goal]


def play(site: str) -> None:
    token = httpx.post(f"{site}/api/v1/guests").raise_for_status().json()["token"]
    headers = {"Authorization": f"Bearer {token}"}
    wanted = {"game": "tower", "mode": "practice"}
    run = httpx.post(f"{site}/api/v1/runs", json=wanted, headers=headers).raise_for_status().json()
    address = f"{site.replace('http', 'ws', 1)}/ws/v1/runs/{run['id']}"
    with connect(address, additional_headers=headers) as socket:
        while run["phase"] in ("ready", "playing"):
            frame = json.loads(socket.recv())
            if frame["type"] == "ping":
                socket.send(json.dumps({"type": "pong", "id": frame["id"]}))
            elif frame["type"] == "error":
                sys.exit(frame["message"])
            elif frame["type"] == "state":
                run = frame["run"]
                if run["phase"] == "ready":
                    socket.send(json.dumps({"type": "next", "seq": run["seq"] + 1}))
                elif run["phase"] == "playing" and not run["moves"]:
                    for seq, move in enumerate(solve(run["puzzle"]), run["seq"] + 1):
                        socket.send(json.dumps({"type": "move", "seq": seq, "move": move}))
    print(f"Scored {run['score']} in {run['time_ms']} ms: {site}/runs/{run['id']}/review")


if __name__ == "__main__":
    play(sys.argv[1].rstrip("/"))
