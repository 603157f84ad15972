"""How long the skill's scripts take, against a Python that only imports three modules.

python -m benchmarks.scripts [--runs 60] [--history 10000]
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TARGET = 3.0
FLOOR = "python -c 'import argparse, json, sqlite3'"


def install(home, history):
    """Install into a workspace that has a history of feelings, and return its scripts' folder."""
    workspace = home / "workspace"
    (workspace / "memory").mkdir(parents=True)
    with open(workspace / "memory" / "emotional-log.jsonl", "w", encoding="utf-8") as log:
        for hours in range(history, 0, -1):
            when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - hours * 3600))
            label = ("joy", "worry", "calm")[hours % 3]
            print(json.dumps({"label": label, "intensity": 0.5, "timestamp": when}), file=log)
    command = [sys.executable, "-m", "limbica", "install", "openclaw", "--dir", workspace]
    subprocess.run(command, env={"HOME": str(home)}, stdout=subprocess.DEVNULL, check=True)
    return workspace / "skills" / "amygdala-memory" / "scripts"


def milliseconds(command):
    start = time.perf_counter()
    subprocess.run(command, env={}, stdout=subprocess.DEVNULL, check=True)
    return (time.perf_counter() - start) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=60)
    parser.add_argument("--history", type=int, default=10_000, help="feelings in the ledger")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        scripts = install(Path(home), options.history)
        feel = [scripts / "update-state.sh", "--emotion", "joy", "--trigger", "the tests passed"]
        commands = {
            FLOOR: [sys.executable, "-c", "import argparse, json, sqlite3"],
            "get-state.sh": [scripts / "get-state.sh"],
            "update-state.sh, intensity 0.5": feel,
            "update-state.sh, intensity 0.8 (leaves a trace)": [*feel, "--intensity", "0.8"],
        }
        # In turns, so that a busy spell slows all alike.
        rounds = [list(map(milliseconds, commands.values())) for _ in range(options.runs)]
    medians = dict(zip(commands, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    for name, median in medians.items():
        print(f"{name:50}{median:7.1f} ms{median / medians[FLOOR]:7.2f}x")
    sys.exit(max(medians.values()) > TARGET * medians[FLOOR])


if __name__ == "__main__":
    main()
