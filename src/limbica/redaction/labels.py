"""Values that stand under or after a label in any language: "API ключ", and then the key.

The label says only what kind of value to expect, so no grammar is needed. The value's own form
must do the rest.
"""

from collections.abc import Iterator

from limbica.patterns import pattern, screened
from limbica.redaction import vocabulary
from limbica.redaction.generated import is_generated, is_identifier, is_uuid
from limbica.redaction.kinds import NameKind, kind_of, parts_of
from limbica.redaction.scanning import Scan
from limbica.redaction.values import REDACTED, Span, is_password_like, is_placeholder, is_scrambled

_LABEL_CHARACTERS = 100  # Of a longer line, the end is the label.
_WRAPPING = "\"'`*“”«»「」"
_VALUE = r"[\"'`*“«「]{0,3}(?![:=])(?P<value>[!-~]{7,400}+)"
# The first word of a line. Between it and its label may be fences, and a user's name.
_LINE_START = rf"\n[ \t]{{0,16}}(?:[->*] )?(?=[!-~]{{0,400}}?[\dA-Z]){_VALUE}"
_FENCE = r"(?:```|~~~)\w*"
_LINES_BACK = 3
_NAME = r"[A-Za-z][A-Za-z_-]*"
_AFTER_WORD = (
    rf"(?:(?![.!?;]\s|\[redacted\])[^\n。=(){{}}<>]){{0,50}}?(?:(?<![!-~])|(?<=:)|= ?){_VALUE}"
)
_FOREIGN = frozenset((*vocabulary.KEY_WORDS, *vocabulary.PASSWORD_WORDS[3:]))
_ENGLISH = ("pass", "pw", "key", "token", "secret", "cred", "auth", "api")
CUES = frozenset((*_ENGLISH, *vocabulary.KEY_WORDS, *vocabulary.PASSWORD_WORDS))


def find_labelled(scan: Scan) -> Iterator[Span]:
    text, lowered, cues, _ = scan
    for line in pattern(_LINE_START).finditer(text):
        start, end = _trimmed(text, *line.span("value"))
        value = text[start:end]
        if _is_key(value) or _is_password(value):
            is_alone = pattern(r"[ \t]*(?:\r?\n|\Z)").match(text, line.end()) is not None
            label = _label_above(text, line.start())
            is_given = is_alone or _is_key(value) or label.endswith(":")
            if is_given and _names(label, value):
                yield start, end
    yield from _plain_passwords(scan)
    for word in _FOREIGN & cues:
        for found in pattern(_whole(word), 0).finditer(lowered):
            if match := pattern(_AFTER_WORD).match(text, found.end()):
                start, end = _trimmed(text, *match.span("value"))
                lead = text[max(found.start() - 30, 0) : found.start()].rpartition("\n")[2]
                if _names(
                    lead.rpartition(REDACTED)[2] + text[found.start() : start], text[start:end]
                ):
                    yield start, end


def asked_for(question: str, answer: str) -> str | None:
    """The secret, if a message is nothing but the one that the message before it ended on."""
    value = answer.strip().strip(_WRAPPING)
    if len(value) > 400 or len(value.split()) != 1:
        return None
    label = question.rstrip()[-2 * _LABEL_CHARACTERS :].rpartition("\n")[2]
    return value if _names(label, value) else None


def _plain_passwords(scan: Scan) -> Iterator[Span]:
    """After a line that is only "Password:", any lone word is one. So is a word in another script
    that has a digit, on the same line."""
    text, lowered, cues, _ = scan
    for word in filter(vocabulary.PASSWORD_WORDS.__contains__, cues):
        for found in screened(rf"(?m)^{word} ?[:：] *\r?\n([^\s:=]{{4,64}}) *\r?$", 0).finditer(
            lowered
        ):
            value = text[found.start(1) : found.end(1)]
            is_other = found[1] in vocabulary.KEYWORDS | vocabulary.STATES or value.startswith("`")
            if not (is_other or is_placeholder(value)):
                yield found.span(1)
        for found in pattern(
            rf"{word} ?[:：] ?([^\W\d_a-z]{{3,30}}\d[!-~]{{0,30}})(?!\S)", 0
        ).finditer(lowered):
            if found[1][0] < "\u0e00":  # In a script with no spaces, it may be a sentence.
                yield _trimmed(text, *found.span(1))


def _whole(word: str) -> str:
    """It may have an ending, but "ключ" is not in "включить". Some scripts set no spaces."""
    is_spaced = word[0] < "\u0e00" and word not in ("schlüssel", "sleutel", "nyckel")
    return rf"(?<![^\W\d_]){word}" if is_spaced else word


def _trimmed(text: str, start: int, end: int) -> Span:
    return start, start + len(text[start:end].rstrip(_WRAPPING + ".,;:"))


def _label_above(text: str, end: int) -> str:
    lines = text[max(end - 3 * _LABEL_CHARACTERS, 0) : end].split("\n")
    lines = [line.strip() for line in lines if not pattern(rf"\s*(?:{_FENCE})?\s*").fullmatch(line)]
    for line in reversed(lines[-_LINES_BACK:]):
        label = line[-_LABEL_CHARACTERS:]
        if REDACTED in label or label.endswith((",", ";", "{", "(", "[")):
            break  # Its value is given, or it is code.
        if _kind_named(label) or not vocabulary.PUBLIC_THINGS.isdisjoint(parts_of(label)):
            return label
        if " " in label and not label.endswith("."):  # Only a whole sentence may stand between.
            break
    return ""


def _names(label: str, value: str) -> bool:
    kind = _kind_named(label)
    if kind == NameKind.NONE:
        return False
    if _is_key(value):
        return kind > NameKind.GENERATED or not is_uuid(value)
    is_long = kind == NameKind.TOKEN and len(value) >= 16 and len(label.split()) < 4
    return (kind == NameKind.PASSWORD or is_long) and _is_password(value)


def _kind_named(label: str) -> NameKind:
    lowered, parts = label.lower(), parts_of(label)
    if any(map(lowered.__contains__, vocabulary.PUBLIC_WORDS)):
        return NameKind.NONE
    if not vocabulary.PUBLIC_THINGS.isdisjoint(set(parts[-3:]) - vocabulary.ACCOUNTS):
        return NameKind.NONE

    def has(words: tuple[str, ...]) -> bool:
        present = filter(lowered.__contains__, words)
        return any(pattern(_whole(word), 0).search(lowered) for word in present)

    names = pattern(_NAME).findall(label)
    kinds = [
        kind_of(name, before.lower()) for before, name in zip(["", *names], names, strict=False)
    ]
    is_short = not {"pw", "pwd", "passwd"}.isdisjoint(parts)
    if has(vocabulary.PASSWORD_WORDS) or is_short or any(n.endswith("PASSWORD") for n in names):
        return NameKind.PASSWORD
    if label.isascii() and len(parts) < 5 and parts[-1:] == ["api"]:
        kinds.append(NameKind.GENERATED)
    if has(vocabulary.KEY_WORDS):
        kinds.append(
            NameKind.TOKEN if "api" in parts or has(("токен", "令牌")) else NameKind.GENERATED
        )
    return min(max(kinds, default=NameKind.NONE), NameKind.TOKEN)


def _is_key(value: str) -> bool:
    return is_generated(value) and not is_identifier(value) and "=" not in value.rstrip("=")


def _is_password(value: str) -> bool:
    return (is_password_like(value) or is_scrambled(value)) and not pattern("[:,;]").search(value)
