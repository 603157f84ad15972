"""What the guard stops in real people's sessions, and how long it takes.

python -m benchmarks.guard replay PEOPLE
python -m benchmarks.guard speed

Each stop is printed to be read.
"""

import io
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import redirect_stdout
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.client import variables_for
from benchmarks.hooks import Installed, installed
from benchmarks.people_data import HELD_BACK, TUNED_ON, Person, load_person
from benchmarks.session_data import Json, write_session
from benchmarks.timing import print_table
from limbica.domain.guards import is_broken
from limbica.domain.sessions.shell import CommandLine, parse
from limbica.language.bans import Ban, asks_for, bans_in
from limbica.language.prose import sentences
from limbica.runtime.app import App
from limbica.settings import Settings
from limbica.surfaces.cli.main import run

_ROUNDS = 25
_RULES = ("Never use npm in this repo.", "Never force push.", "Never edit package-lock.json.")


def stops_in(session: Json, bans: set[Ban]) -> Iterator[str]:
    """The same call is stopped once, and not if the latest prompt asks for it."""
    stopped, in_force = set(), bans
    for message in session["messages"]:
        if message["role"] == "user":
            in_force = {ban for ban in bans if not asks_for(message["text"], ban)}
        for call, line in _calls(message) if in_force else ():
            broken = [ban for ban in in_force if is_broken(ban, line, "/", "/")]
            if broken and call not in stopped:
                stopped.add(call)
                yield f"{session['session']}/{message['n']} [{broken[0].text}] {call[:150]!r}"


def _calls(message: Json) -> Iterator[tuple[str, CommandLine]]:
    for action in message.get("actions", ()):
        if "command" in action:
            yield action["command"], parse(action["command"])
        elif "wrote" in action:
            yield action["wrote"], CommandLine([], [action["wrote"]])


def replay(person: Person) -> list[object]:
    """With the rules learned so far, and again as if every sentence so far had become a rule."""
    learned: set[Ban] = set()
    said: set[Ban] = set()
    stops: dict[str, list[str]] = {"learned": [], "every sentence": []}
    with installed() as user, App(Settings(user.home)) as app:
        (repository := user.folder / person.name).mkdir()
        subprocess.run(["git", "init", "--quiet", repository], check=True)
        for session in person.sessions:
            stops["learned"] += stops_in(session, learned)
            stops["every sentence"] += stops_in(session, said)
            with redirect_stdout(io.StringIO()):
                run(
                    ["import", "--no-embed", str(person.write(session, user.folder, repository))],
                    app,
                )
            items = app.call("get_guards", {"project": person.name})["items"]
            learned = {Ban(**item) for item in items}
            typed = (one["text"] for one in session["messages"] if one["role"] == "user")
            said |= {ban for text in typed for one in sentences(text) for ban in bans_in(one)}
    print(f"{person.name}: bans {sorted(learned)}; in any sentence {sorted(said)}")
    for name, found in stops.items():
        print("".join(f"  {name}: {stop}\n" for stop in found), end="")
    calls = sum(
        1 for one in person.sessions for message in one["messages"] for _ in _calls(message)
    )
    return [
        person.name,
        calls,
        len(learned),
        len(stops["learned"]),
        len(said),
        len(stops["every sentence"]),
    ]


def speed(user: Installed) -> Iterator[list[object]]:
    (shop := user.folder / "shop" / ".git").mkdir(parents=True)
    turns = [({"user": rule, "assistant": "Understood."}, datetime.now(UTC)) for rule in _RULES]
    user.run("import", write_session(user.folder, "rules", shop.parent, turns))
    hooks = json.loads((user.folder / ".claude" / "settings.json").read_bytes())["hooks"]
    hook = hooks["PreToolUse"][0]["hooks"][0]["command"].split()

    def seconds(command: list[str], line: str, session: int) -> tuple[float, bytes]:
        call = {"tool_name": "Bash", "tool_input": {"command": line}, "cwd": str(shop.parent)}
        given = json.dumps(call | {"session_id": f"{line}{session}{start}"}).encode()
        began = time.perf_counter()
        done = subprocess.run(
            command, input=given, env=variables_for(user.home), capture_output=True
        )
        return time.perf_counter() - began, done.stdout

    for state, start in (("warm", ("search", "npm")), ("absent", ("stop",))):
        user.run(*start)
        for name, line in (("passes", "cd web && pnpm test"), ("is stopped", "cd web && npm ci")):
            bare, timed = [], []
            for number in range(_ROUNDS):
                bare.append(seconds([sys.executable, "-c", "pass"], line, number)[0])
                taken, output = seconds(hook, line, number)
                assert bool(output) == (name == "is stopped")
                timed.append(taken)
            own, python = statistics.median(timed), statistics.median(bare)
            yield [name, state, own * 1000, python * 1000, own / python]


def main() -> None:
    if sys.argv[1] == "speed":
        with installed() as user:
            print_table(["A call that", "Resident", "ms", "Python, ms", "Ratio"], speed(user))
        return
    rows = [replay(load_person(Path(sys.argv[2]), name)) for name in (*TUNED_ON, *HELD_BACK)]
    print_table(["Person", "Calls", "Bans", "Stops", "Bans in any sentence", "Their stops"], rows)


if __name__ == "__main__":
    main()
