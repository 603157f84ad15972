"""The mood's scripts. Programs parse their lines, so the shapes here are fixed."""

import json
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from limbica.domain.errors import ConflictError, InvalidInputError
from limbica.domain.injected import defuse
from limbica.domain.mood.display import (
    TITLES,
    as_number,
    bar,
    read_dimension,
    read_intensity,
    two_places,
)
from limbica.domain.mood.words import dominant_emotion
from limbica.hosts.openclaw.workspace import logs, pages, state_file, sync
from limbica.hosts.openclaw.workspace.bound import BoundWorkspace
from limbica.operations.mood.feelings import adjust_mood, feel
from limbica.operations.mood.state_file import get_mood_view, top_up_decay
from limbica.redaction import conceal
from limbica.surfaces.skill.script import Script, misuse
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.types import MoodChange, MoodView

_BRIEF = {
    "V": "valence",
    "A": "arousal",
    "C": "connection",
    "Cu": "curiosity",
    "E": "energy",
    "An": "anticipation",
    "T": "trust",
}
_FACES = {
    "joy": "😄",
    "sadness": "😔",
    "letdown": "😞",
    "loneliness": "😔",
    "anger": "😤",
    "fear": "😟",
    "concern": "😟",
    "calm": "😌",
    "curiosity": "🤔",
    "boredom": "😑",
    "connection": "🥰",
    "fatigue": "😴",
    "energized": "😃",
    "anticipation": "🤩",
    "betrayal": "😣",
    "surprise": "😮",
}
_RULE = "─" * 47


def update_state(script: Script) -> None:
    given = script.options.keys()
    if "emotion" in given and given.isdisjoint({"dimension", "delta", "set"}):
        _feel(script)
    elif "dimension" in given and "emotion" not in given and ("delta" in given) != ("set" in given):
        _adjust(script)
    else:
        raise misuse(script.name, "Give --emotion, or --dimension with one of --delta and --set")


def get_state(script: Script) -> None:
    as_json = "json" in script.options
    if "dimension" in script.options:
        name = read_dimension(script.options["dimension"])
        value = _view(script)["dimensions"][name]
        print(json.dumps({name: value}) if as_json else f"{name}: {two_places(value)}")
    elif as_json:
        _print_document(script)
    else:
        view = _view(script)
        print(f"🎭 Emotional State\n{_RULE}")
        for name, value in view["dimensions"].items():
            print(f"{TITLES[name] + ':':<11} [{bar(name, value, 10)}] {two_places(value)}")
        _print_recent(view)


def load_emotion(script: Script) -> None:
    style = " ".join([*script.words, script.options.get("format", "")]).strip() or "prose"
    if style == "json":
        _print_document(script)
    elif style == "brief":
        view = _view(script)
        values = (f"{key}:{two_places(view['dimensions'][name])}" for key, name in _BRIEF.items())
        print(f"Mood: {_label(view)} | {' '.join(values)}")
    elif style == "prose":
        view = _view(script)
        print(f"🎭 Current Emotional State:\n\nOverall mood: {view['mood']}")
        for name, word in list(view["words"].items())[2:]:  # The first two are the overall mood.
            print(f"{TITLES[name]}: {word}")
        print(f"\n{view['text']}")
        _print_recent(view)
    else:
        raise misuse(script.name, "The format must be prose, brief or json")


def visualize(script: Script) -> None:
    view = _view(script)
    print(f"🎭 Emotional State  {_FACES.get(_emotion(view), '🙂')}\n{'═' * len(_RULE)}")
    for name, value in view["dimensions"].items():
        number = two_places(value, "+" if name == "valence" else " ")
        print(f"{TITLES[name] + ':':<13} [{bar(name, value, 20)}]  {number}  {view['words'][name]}")
    _print_recent(view)


def decay_emotion(script: Script) -> None:
    dry_run = "dry-run" in script.options
    result = script.app.caller()(top_up_decay, dry_run=dry_run)
    before, after = result["before"], result["after"]
    for name, rate in result["rates"].items():
        print(f"{name}: {two_places(before[name])} → {two_places(after[name])} (rate: {rate:g})")
    if dry_run:
        print("Dry run: nothing was changed.")
    else:
        valence = {"valence_before": before["valence"], "valence_after": after["valence"]}
        logs.log_event(script.agent_folder, "decay", valence)
        sync_state(script)


def sync_state(script: Script) -> None:
    page = script.agent_folder / pages.STATE_PAGE
    sync.rewrite(script.install, script.app.caller())
    if "output" in script.options:
        page = Path(script.options["output"]).expanduser()
        pages.write_state_page(page, _view(script))
    print(f"✅ Synced to {page}")
    generate_dashboard(script)


def generate_dashboard(script: Script) -> None:
    print(f"🧠 Dashboard: {BoundWorkspace(script.install, script.app.caller()).write_dashboard()}")


def log_event(script: Script) -> None:
    if not script.words or not all("=" in pair[1:] for pair in script.words[1:]):
        raise misuse(script.name, "Give an event's name, and then only KEY=VALUE pairs")
    name, *pairs = (conceal(word, secrets=script.app.settings.redact)[0] for word in script.words)
    values = {
        key: _number_or_text(text) for key, _, text in (pair.partition("=") for pair in pairs)
    }
    logs.log_event(script.agent_folder, name, values)


def _number_or_text(text: str) -> float | str:
    """A leading zero or a great length marks an id, which stays text."""
    if re.fullmatch(r"[+-]?(?:0|[1-9][0-9]{0,14})", text):
        return int(text)
    return float(text) if re.fullmatch(r"[+-]?[0-9]{0,15}\.[0-9]+", text) else text


def _feel(script: Script) -> None:
    intensity = read_intensity(script.options.get("intensity", "0.5"))
    trigger, person = script.options.get("trigger"), script.options.get("person")
    felt = script.app.caller()(feel, script.options["emotion"], intensity, trigger, person=person)
    for name, delta in felt["effect"].items():
        _print_change(felt, name, delta)
    if "warning" in felt:
        print(f"⚠️ Unknown emotion: {felt['warning']}", file=sys.stderr)
    else:
        print(f"🎭 Logged emotion: {felt['primary_state']} (intensity: {intensity:g})")


def _adjust(script: Script) -> None:
    name = read_dimension(script.options["dimension"])
    option = "set" if "set" in script.options else "delta"
    amount = as_number(script.options[option])
    if amount is None:
        given = one_line(script.options[option], 40)
        raise InvalidInputError(f"--{option} must be a number, such as 0.2; got {given!r}.")
    call = script.app.caller()
    if option == "set":
        result = call(adjust_mood, set_to={name: amount})
        print(f"✅ Set {name} = {two_places(result['dimensions'][name])}")
    else:
        _print_change(call(adjust_mood, add={name: amount}), name, amount)


def _print_change(result: "MoodChange", name: str, delta: float) -> None:
    after = result["dimensions"][name]
    before = after - result["effect"].get(name, 0.0)
    print(f"✅ {name}: {two_places(before)} → {two_places(after)} (delta: {round(delta, 3):+g})")


def _view(script: Script) -> "MoodView":
    return script.app.caller()(get_mood_view)


def _emotion(view: "MoodView") -> str:
    dominant = dominant_emotion(view["dimensions"], view["baseline"])
    return dominant[0].name if dominant else ""


def _label(view: "MoodView") -> str:
    """The latest feeling, while the mood is not settled."""
    if not _emotion(view):
        return "neutral"
    return (
        one_line(view["recent"][0]["label"].replace("|", " ")) if view["recent"] else _emotion(view)
    )


def _print_document(script: Script) -> None:
    """The state file as it would be written now."""
    view, document = _view(script), None
    with suppress(ConflictError, state_file.BrokenStateError):  # The call has reported it.
        document = state_file.read(script.agent_folder)
    print(logs.json_bytes(state_file.compose(document or {}, view), indent=2).decode())


def _print_recent(view: "MoodView") -> None:
    if view["recent"]:
        print("\nRecent emotions:")
    for event in view["recent"][:5]:
        line = f"{event['label']} ({(event['intensity'] or 0) / 10:g})"
        print(f"  • {defuse(one_line(': '.join(filter(None, [line, event['trigger']])), 160))}")
