"""Strip what nobody said: the hosts' wrappers, and whatever Limbica itself gave the model."""

import re
from collections.abc import Iterable, Iterator

from limbica.domain.injected import BLOCK_BEGIN, BLOCK_END, BRIEFING_BEGIN, BRIEFING_END
from limbica.domain.mood_words import TONE_ONLY
from limbica.domain.text import clean
from limbica.hosts.transcripts.messages import texts_in

COLOURS = re.compile(r"\x1b\[[\d;]*m")  # What a paste from a terminal brings along.

_OWN_MARKERS = {BRIEFING_BEGIN: BRIEFING_END, BLOCK_BEGIN: BLOCK_END}
_HOST_TAGS = (
    "system-reminder|task-notification|user-prompt-submit-hook|session-start-hook"
    "|command-(?:name|message|args)|local-command-(?:stdout|stderr|caveat)"
    "|bash-(?:input|stdout|stderr)|ide_(?:opened_file|selection|diagnostics)"
    "|environment_context|user_instructions|user_shell_command|turn_aborted|skill"
    "|subagent_notification|recommended_plugins|relevant-memories|think|thinking"
)
# A scan ends at the next opening, so unclosed ones cost linear time.
_WRAPPED = re.compile(
    "|".join(
        [
            rf"<({_HOST_TAGS})(?: [^<>]*)?>(?:(?!<\1[ >]).)*?</\1>",
            *(
                rf"{begin}(?:(?!{begin}).)*?{end}|^{begin}$.*"
                for begin, end in _OWN_MARKERS.items()
            ),
        ]
    ),
    re.DOTALL | re.MULTILINE,
)

# Our own words can also come back bare, pasted or echoed.
_MOOD_SENTENCES = re.compile(
    r"(?:I feel [a-z, ]{1,100}\.\s*)?" + re.escape(TONE_ONLY).replace(r"\ ", r"\s+")
)
_DIMENSION = (
    r"(?i:valence|arousal|connection|curiosity|energy|trust|anticipation"
    r"|(?:frustration ?)?tolerance|patience)"
)
_SCRIPT_OUTPUT = re.compile(
    r"^[ \t>#*-]{0,8}(?:"
    r"(?:🎭 (?:Logged emotion|(?:Current )?Emotional State)|Overall mood:)"
    rf"|Mood: [^\n|]{{1,40}}\| V:|✅ (?:Set {_DIMENSION}|{_DIMENSION}:|Watermark)"
    rf"|{_DIMENSION}:[ *]*(?:\[[█░]|[+-]?\d\.\d\d)"
    r").*(?:\n(?:[A-Z][A-Za-z ]{2,24}:|[ \t]*[-•═] ?).*)*",
    re.MULTILINE,
)


def spoken_text(content: object) -> str:
    """What was really said in a message's content, which is a string or a list of blocks."""
    text = content if isinstance(content, str) else "\n\n".join(texts_in(content))
    text = COLOURS.sub("", clean(text)).replace("\r\n", "\n").replace("\xa0", " ")
    if "<" in text:
        text = _WRAPPED.sub("", text)
    if "colours" in text:
        text = _MOOD_SENTENCES.sub("", text)
    if ":" in text or "🎭" in text or "✅" in text:
        text = _SCRIPT_OUTPUT.sub("", text)
    return text.strip()


def without_own_blocks(lines: Iterable[str]) -> Iterator[str]:
    """For text not yet cut into turns, where a briefing's quotes would pass for new ones."""
    held: list[str] = []
    end = None
    for line in lines:
        end = end or next((end for begin, end in _OWN_MARKERS.items() if begin in line), None)
        if not end:
            yield line
            continue
        held.append(line)
        if end in line:
            yield _WRAPPED.sub("", "".join(held))
            held, end = [], None
    yield from held
