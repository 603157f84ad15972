"""Passwords that a sentence gives at some distance from the word, in several languages."""

from collections.abc import Iterator

from limbica.patterns import pattern, screened
from limbica.redaction import vocabulary
from limbica.redaction.scanning import Scan
from limbica.redaction.values import Span, is_password_like

_PASSWORD = (*vocabulary.PASSWORD_WORDS, "clave", "pw", "pass")
_LOGIN = ("login", "log in", "logged in", "sign in", "ssh in", "creds", "credentials")

_VALUE = r"""["'`*]{0,2}(?P<value>[!#-&(-_a-~]{7,64}?)["'`*]{0,2}[.,;)]{0,2}(?![!-~])"""
# No rule reaches over a marker, or a second pass would find what the first was too far from.
_GAP = r"(?:(?![.!;]\s|\?\s(?![Ii]t)|\[redacted\])[^\n=(){}<>\"`])"
_IS = (
    r"is|was|it's|its|be|now|ist|lautet|es|est|c'est|é|è|är|er|on|je|to|jest|adalah|là|это|use|try"
)
# Each is matched just after the word for a password.
_AFTER_PASSWORD = rf"""(?x)
    (?![a-z_./-]{{4}}|[_./-]|s\b
      |[ ](?:hash|field|polic|reset|manager|column|input|page|bug|rule|algo))
    {_GAP}{{0,70}}?
    (?:(?<=[ ])(?:{_IS}):?[ ]|[ ][-–—→][ ]|:[ ]|[ ]?[：是为為は][ ]?|[는은][ ]|(?<=pass)[ ])
    {_VALUE}"""
_AFTER_LOGIN = rf"""(?x)
    (?:[ ](?:for|to|on)(?:[ ][\w.-]{{1,30}}+){{1,4}}?)?
    (?::|[ ](?:is|are|with|as|using)|(?=[ ]\S{{1,60}}+[ ]/[ ])):?
    [ ](?!OAuth|SSO)[\w.@-]{{1,60}}+(?:[ ]?/[ ]?|:|[ ](?:and|with|using)[ ]){_VALUE}"""
# A word for a password that comes after the value.
_BEFORE = (
    r"""(?<![!-~])["'`]?(?:[\w.@-]{1,60}:)?(?P<value>[^\s"'`]{5,64}?)["'`]?"""
    r"(?: as| is| for|(?:,| [-–—]) (?:that's|that is|it's|which is)| <-+)"
    r"(?: the| my| your| our| a)?(?: [\w-]{1,20}){0,2} \Z"
)
# A value that opens something is its password, though the word is not said.
_OPENS = (
    rf"\b(?:[Uu]se|[Ee]nter|[Tt]ype|[Tt]ry) {_VALUE} "
    r"to (?:unlock|decrypt|unzip|log ?in|sign in|open it)\b"
)
_OPENING = ("to unlock", "to decrypt", "to unzip", "to log", "to sign in", "to open it")
# Words with nothing around them: an application password, or a passphrase that ends the line.
_WORDS = (
    r"(?: is:?|:) (?P<value>[a-z]{3,10}(?: [a-z]{3,10}){3,5})\.?(?=\r?\n|\Z)"
    r"|(?:(?: [a-z]{1,12}){1,5} is:?) \"(?P<quoted>[a-z]{2,12}(?: [a-z\d]{1,12}){3,7})\""
)
_CODES = (
    r"(?i)\b(?:(?:backup|recovery) codes?|totp (?:seed|secret|key))(?: is| are)?:? "
    r"((?-i:(?=[a-z-]{0,12}\d)[a-z\d]{4,5}(?:-[a-z\d]{4,5}){1,3}|[A-Z2-7]{16,64}))\b"
)
_NAMING_CODES = ("backup code", "recovery code", "totp ")
CUES = frozenset((*_PASSWORD, *_LOGIN, *_OPENING, *_NAMING_CODES))


def find_said(scan: Scan) -> Iterator[Span]:
    text, lowered, present = scan.text, scan.lowered, CUES & scan.cues
    for cues, after in ((_PASSWORD, _AFTER_PASSWORD), (_LOGIN, _AFTER_LOGIN)):
        for start, end in _occurrences(present.intersection(cues), lowered):
            if lowered[start:end] == "pass" and not _is_noun(text, start, end):
                continue
            match = pattern(after).match(text, end)
            if match and is_password_like(match["value"]):
                yield match.span("value")
            yield from _before(text, start, end)
            if cues is _PASSWORD:
                yield from _passphrase(text, start, end)
    for match in screened(_OPENS).finditer(text) if present.intersection(_OPENING) else ():
        if is_password_like(match["value"]):
            yield match.span("value")
    if present.intersection(_NAMING_CODES):
        yield from (match.span(1) for match in pattern(_CODES).finditer(text))


def _occurrences(cues: frozenset[str], lowered: str) -> Iterator[Span]:
    for cue in cues:
        start = lowered.find(cue)
        while start >= 0:
            end = start + len(cue)
            # A short cue is also a part of other words.
            is_whole = not cue.isascii() or len(cue) > 5 or not lowered[end : end + 1].isalpha()
            if is_whole and not pattern(r"[a-z_./-]").match(lowered[max(start - 1, 0) : start]):
                yield start, end
            start = lowered.find(cue, end)


def _is_noun(text: str, start: int, end: int) -> bool:
    """Whether "pass" is short for a password, and is no verb, stage or test's result."""
    return (
        pattern(
            r"(?i)(?:, |\b(?:the|my|admin|root|wifi|db|sudo) )pass(?: is | for | \S*\d)"
        ).search(text, max(start - 6, 0), end + 40)
        is not None
    )


def _before(text: str, start: int, end: int) -> Iterator[Span]:
    """As in "use X as the password". What follows must not make it "the password hasher"."""
    if pattern(
        r"\s*$|[.,;!?)\n\r]| (?:for|and|to|on|if|but|now|when|then|I|it|there|[-–—(])"
    ).match(text, end, end + 12):
        match = pattern(_BEFORE).search(text, max(start - 130, 0), start)
        if match and is_password_like(match["value"]):
            yield match.span("value")


def _passphrase(text: str, start: int, end: int) -> Iterator[Span]:
    match = pattern(_WORDS).match(text, end)
    if not match:
        return
    said = match[match.lastgroup or 0].split()
    is_clear = text[start:end].lower() == "passphrase" or {len(word) for word in said} == {4}
    prose = vocabulary.PROSE - vocabulary.JOINERS if match["quoted"] else vocabulary.PROSE
    if (
        is_clear
        and (prose | vocabulary.ADVICE | (vocabulary.STATES - {"correct"})).isdisjoint(said)
        and (match["quoted"] or not said[0].endswith(vocabulary.ADJECTIVE_ENDINGS))
    ):
        yield match.span(match.lastgroup or 0)
