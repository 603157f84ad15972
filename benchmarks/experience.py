"""What is felt at work, and whether a fix comes back with its error.

python -m benchmarks.experience SESSIONS_FOLDER [PLOT]

The folder has `real-session.jsonl` and `three-weeks.json`.
"""

import random
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from matplotlib.dates import DateFormatter
from matplotlib.figure import Figure

from benchmarks.session_data import load_weeks, write_session
from limbica.domain.records import Json
from limbica.ingest.capture import Choices, capture
from limbica.runtime.app import App
from limbica.settings import Settings
from tests.language import rebukes_set_aside as set_aside

_COLOURS = {"regret": "#c0392b", "stress": "#d9822b", "relief": "#3a9a6b"}


@contextmanager
def fresh() -> Iterator[tuple[App, Path]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        App(Settings(Path(folder, "data")), notify=lambda notice: None) as app,
    ):
        yield app, Path(folder)


def felt_in(app: App, *paths: Path) -> list[Json]:
    run = capture(app.routes()[0], paths, Choices(include_actions=True), None, lambda files: None)
    return list(run.encoded["events"])


def mood_at(app: App, at: datetime | str) -> Json:
    return app.call("get_mood", {"at": at})


def rebukes() -> None:
    """Each line is a session of its own."""
    now = datetime.now(UTC)
    with fresh() as (app, folder):
        counts = []
        for lines in (set_aside.REBUKES, set_aside.ORDERS):
            turns = ([({"assistant": "Done."}, now), ({"user": one}, now)] for one in lines)
            paths = [write_session(folder, str(talk), folder, talk) for talk in turns]
            felt = [one for one in felt_in(app, *paths) if one["label"] == "regret"]
            counts.append(f"{len(felt)} of {len(paths)}")
    print(f"Set aside: regret at {counts[0]} rebukes, and at {counts[1]} orders")


def real_session(path: Path, plot: str | None) -> None:
    with fresh() as (app, _):
        events = felt_in(app, path)
        times = [datetime.fromisoformat(event["date"]) for event in events]
        minutes = int((times[-1] - times[0]).total_seconds() / 60)
        axis = [times[0] + timedelta(seconds=15 * step) for step in range(-40, 4 * minutes + 80)]
        curve = [mood_at(app, at)["dimensions"]["valence"] for at in axis]
        after = [mood_at(app, at) for at in times]
        traces = app.call("list_memories", {"type": "trace"})["items"]
    for event, at, mood in zip(events, times, after, strict=True):
        felt = f"{event['label']} {event['intensity']:.2f}: {event['trigger'][:70]}"
        print(f"  {at:%H:%M} {mood['dimensions']['valence']:+.3f} {mood['mood']:17} {felt}")
    for trace in traces:
        print(f"  trace: {trace['narrative_kernel']!r}")
    if plot:
        figure = Figure(figsize=(9, 5), layout="constrained")
        axes = figure.subplots()
        axes.plot(axis, curve, color="#2a6fbb", linewidth=1.4)
        axes.axhline(after[0]["baseline"]["valence"], color="#2a6fbb", linewidth=0.7, linestyle=":")
        for number, (event, at, mood) in enumerate(zip(events, times, after, strict=True), 1):
            point, colour = (
                (at, mood["dimensions"]["valence"]),
                _COLOURS.get(event["label"], "grey"),
            )
            label = f"{number}. {event['label']}: {event['trigger'][:48]}"
            axes.plot(*point, "o", color=colour, markersize=4, label=label)
            axes.annotate(
                str(number), point, (-4, -3), textcoords="offset points", ha="right", size=7
            )
        axes.xaxis.set_major_formatter(DateFormatter("%H:%M"))
        axes.set_ylabel("valence (dotted: baseline)")
        axes.spines[["top", "right"]].set_visible(False)
        figure.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=8)
        figure.savefig(plot, dpi=110)


def three_weeks(path: Path) -> None:
    weeks, dice = load_weeks(path), random.Random(0)
    with fresh() as (app, folder):
        weeks.make_folders(folder)
        for session in weeks.sessions:
            before = mood_at(app, weeks.start_of(session))["mood"]
            events = felt_in(app, weeks.write(session, folder / "sessions", folder))
            moods = [f"{one['label']} → {mood_at(app, one['date'])['mood']}" for one in events]
            print(f"  day {session['day']:2} begins {before}. {'; '.join(moods)}")
        for trace in app.call("list_memories", {"type": "trace"})["items"]:
            print(f"  trace in {trace['project']}: {trace['narrative_kernel']!r}")
            if "episode" in trace:
                said = app.call("get_conversation", {"id": trace["source"]["id"], "around": 1})
                pasted = said["messages"][0]["text"]
                again = re.sub(r"\d", lambda _: str(dice.randrange(10)), pasted)
                for name, text in (("get_reminders", "prompt"), ("get_past_fix", "error")):
                    told = app.call(name, {text: again, "project": trace["project"]})["items"]
                    print(f"    back through {name}: {trace['id'] in [one['id'] for one in told]}")


if __name__ == "__main__":
    rebukes()
    print("The real session")
    real_session(Path(sys.argv[1], "real-session.jsonl"), next(iter(sys.argv[2:]), None))
    print("The three weeks")
    three_weeks(Path(sys.argv[1], "three-weeks.json"))
