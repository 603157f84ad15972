"""Strip what nobody said: the hosts' wrappers, and whatever Limbica itself gave the model."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from limbica.domain.briefing import NOTICE
from limbica.domain.injected import BLOCK_BEGIN, BLOCK_END
from limbica.domain.mood.display import TITLES
from limbica.domain.mood.words import TONE_ONLY
from limbica.domain.sessions.tool_output import COLOURS
from limbica.ingest.readers.messages import texts_in
from limbica.screens import Screen
from limbica.text import clean, is_blank

# The ids of stored conversations depend on what this list strips. New tags go in the next one.
_HOST_TAGS = (
    "system-reminder|task-notification|user-prompt-submit-hook|session-start-hook"
    "|command-(?:name|message|args)|local-command-(?:stdout|stderr|caveat)"
    "|bash-(?:input|stdout|stderr)|ide_(?:opened_file|selection|diagnostics)"
    "|environment_context|user_instructions|user_shell_command|turn_aborted|skill"
    "|subagent_notification|recommended_plugins|relevant-memories|think|thinking"
)
_CONTEXT_TAGS = (
    "uploaded_files|attached_files|ide_[a-z_]{1,30}|teammate-message|user-memory-input"
    "|hook_context|session_context|hook_prompt"
)
_OUR_TAGS = "limbica-[a-z-]{1,30}"
_WRAPPER = re.compile(
    rf"<(?P<slash>/?)(?P<name>{_HOST_TAGS}|{_OUR_TAGS})(?: [^<>]*+)?>"
    r"|<!-- (?P<block>limbica):(?:begin|(?P<end>end)) -->"
)
_OUR_OPENING = re.compile(rf"<({_OUR_TAGS})>|{BLOCK_BEGIN}")
_OURS_UNCLOSED = re.compile(rf"^(?:<{_OUR_TAGS}>|{BLOCK_BEGIN})$", re.MULTILINE)
_CONTEXT = re.compile(rf"<(?P<slash>/?)(?P<name>{_CONTEXT_TAGS})(?: [^<>]*+)?>")

_FROM_AN_AGENT = re.compile(
    r"\s*(?:An?\w* [^\n<]{0,60}\b(?:sent|has) [^\n<]{0,60}:\s*|(?=<cross|<agent))"
    r"<(?:teammate|cross-session|agent)-message [^<>]*>"
)

# Plugins name their blocks as they like, but nearly always after what is in them.
_TAG_AT_START = re.compile(r"\s*+<([\w:-]{1,60})(?: [^<>]*+)?>")
_TAG_AT_END = re.compile(r"</([\w:-]{1,60})>\Z")
_PLUGIN_TAG = re.compile(
    r"memor(?:y|ies)|recall|mem0|[-_:](?:context|facts|knowledge|profile|reminders?|plugin|mem)\b",
    re.IGNORECASE,
)
# What people write around parts of their own prompts.
_PROMPT_TAG = re.compile(
    r"(?:additional|background|business|code|extra|more|my|project|task|the)[-_]context|memory"
)

# Our own words can also come back bare, pasted or echoed.
_MOOD_SENTENCES = re.compile(
    r"(?:(?:Mood: )?I feel [a-z, ]{1,100}\.\s*)?" + r"\s+".join(map(re.escape, TONE_ONLY.split()))
)
_DIMENSION = "(?i:{})".format("|".join(map(re.escape, [*TITLES, *TITLES.values()])))
# Lines that only we print. Those that list feelings quote their triggers, which would fire again.
_OWN_LINE = rf"""
    🎭\ (?:Logged\ emotion|(?:Current\ )?Emotional\ State) | \#\ Emotional\ State$
  | Overall\ mood: | Mood:\ [^\n|]{{1,40}}\|\ V: | 🧠\ Dashboard: | Written\ by\ Limbica\ at
  | ✅\ (?:(?:Set\ )?{_DIMENSION}|Watermark|Synced\ to|Encoded\ \d)
  | (?:\|\ )?{_DIMENSION}(?::\ *|\ \|\ |\ +(?=[█░]))(?:\[?[█░]|[+-]?\d\.\d\d)
  | Recent\ emotions:$ | •\ [\w -]{{1,40}}\ \([01](?:\.\d+)?\)
  | {re.escape(NOTICE)}
"""
# Lines that are ours when they follow one of those.
_OWN_CONTINUATION = rf"""
    [─═]{{5}} | {_DIMENSION}:\ (?:\w+\ ?){{1,3}}$ | \|\ Dimension\ \| | \|---
  | \#\#\ Recent\ feelings$ | -\ [\w -]{{1,40}}\ \([01](?:\.\d+)?\)
  | >\  | \#\#\ [^\n]*\n>\  | Last\ \d+\ days\ \  | Warmth[ ]{{2}}
"""
_OWN_OUTPUT = re.compile(
    rf"^\ {{0,4}}(?:{_OWN_LINE}).*(?:\n{{1,4}}\ {{0,4}}(?:{_OWN_LINE}|{_OWN_CONTINUATION}).*)*+",
    re.MULTILINE | re.VERBOSE,
)
_MAY_HOLD_OURS = Screen(rf"^\ {{0,4}}(?:{_OWN_LINE})", _OWN_OUTPUT.flags).passes


def spoken_text(content: object) -> str:
    """What was really said in a message's content, which is a string or a list of blocks."""
    text = content if isinstance(content, str) else "\n\n".join(texts_in(content))
    text = COLOURS.sub("", clean(text)).replace("\r\n", "\n").replace("\xa0", " ")
    if "<" in text:
        text = _without_wrappers(text)
    if "colours" in text:
        text = _MOOD_SENTENCES.sub("", text)
    if (":" in text or "\n" in text or not text.isascii()) and _MAY_HOLD_OURS(text):
        text = _OWN_OUTPUT.sub("", text)
    return "" if is_blank(text) else text.strip()


def without_added_context(text: str) -> str:
    """A prompt without the blocks that its host or a plugin put before or after it."""
    if "<" not in text:
        return text
    if _FROM_AN_AGENT.match(text):  # What stands around its message is the host's too.
        return ""
    text = _without_elements(text, _CONTEXT).strip()
    start, end = 0, len(text)
    while (tag := _TAG_AT_START.match(text, start)) and _is_plugin_tag(tag[1]):
        if (closing := text.find(f"</{tag[1]}>", tag.end())) < 0:
            break
        start = closing + len(f"</{tag[1]}>")
    while (tag := _TAG_AT_END.search(text, max(start, end - 64), end)) and _is_plugin_tag(tag[1]):
        if (end_before := text.rfind(f"\n<{tag[1]}", start, end)) < 0:
            break
        end = end_before
        while end > start and text[end - 1].isspace():
            end -= 1
    return text[start:end].strip()


def _is_plugin_tag(name: str) -> bool:
    return bool(_PLUGIN_TAG.search(name)) and not _PROMPT_TAG.fullmatch(name)


def _without_wrappers(text: str) -> str:
    text = _without_elements(text, _WRAPPER)
    unclosed = _OURS_UNCLOSED.search(text) if "limbica" in text else None
    return text[: unclosed.start()] if unclosed else text


def _without_elements(text: str, tags: re.Pattern[str]) -> str:
    """Remove each closing tag with all back to its nearest opening one, in a single pass."""
    opened: dict[str, int] = {}
    spans: list[tuple[int, int]] = []
    for tag in tags.finditer(text):
        parts = tag.groupdict()
        name = parts["name"] or parts["block"]
        if not (parts["slash"] or parts.get("end")):
            opened[name] = tag.start()
        elif (start := opened.get(name)) is not None:
            opened = {other: at for other, at in opened.items() if at < start}
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, tag.end()))
    edges = [0, *chain.from_iterable(spans), len(text)]
    return "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def without_own_blocks(lines: Iterable[str]) -> Iterator[str]:
    """For text not yet cut into turns, where a briefing's quotes would pass for new ones."""
    held: list[str] = []
    end = None
    for line in lines:
        if not end and (opening := _OUR_OPENING.search(line)):
            end = f"</{opening[1]}>" if opening[1] else BLOCK_END
        if not end:
            yield line
            continue
        held.append(line)
        if end in line:
            yield _without_wrappers("".join(held))
            held, end = [], None
    yield from held
