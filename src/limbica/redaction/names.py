"""Values that are given to a secret's name: in variables, settings, flags and sentences."""

from collections.abc import Iterator

from limbica.patterns import pattern
from limbica.redaction.given import secret_in
from limbica.redaction.kinds import kind_of
from limbica.redaction.scanning import Scan
from limbica.redaction.values import Span

CUES = (
    *("pass", "pw", "psk", "secret", "token", "key", "auth", "cred", "pin", "salt", "pepper"),
    *("sess", "code", "contrase", "senha", "kennwort", "wachtwoord", "_pat"),
    *("cvv", "cvc", "combination"),
)
_LONGEST_NAME = 64
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789_.-ñ"
_FROM_CUE = f"(?:{'|'.join(CUES)})(?:[a-z0-9_ñ]|[.-](?=[a-z])){{0,{_LONGEST_NAME}}}"

_VALUE = r"""(?:
    [bfruN@]?(?P<quote>\\?["'`]|\*\*)(?P<quoted>(?:(?!(?P=quote))(?:\\.|[^\n])){0,4096}+)(?P=quote)
  | [“‘«](?P<curly>[^”’»\n]{1,200})[”’»]
  | ["'`]?(?P<bare>[^\s"'`]{1,256}+))"""
# After a user's name, "pass" is short for a password.
_USER = r"""\b(?:user(?:name)?|login|email)["']? ?[:=] ?\S+\s+["']?\Z"""
_REST = r"""[^\s"'`]++"""
# What may stand between a name and its value, from the most telling to the least.
_LINK = rf"""(?x)(?:
    (?P<tag>(?:["']|</key>\s{{0,40}}<string)?>[ \t]{{0,8}})(?=[^<\n]{{1,4096}}</)
  | (?P<pair>["']?(?:[ \t]{{1,8}}|\r?\n[ \t]{{0,40}}|,[ ]?)["']?(?i:value)["']?[ ]?[:=][ ]?)
  | (?P<fallback>"[ ]\{{\s{{1,20}}(?:(?:type|description|sensitive)[^\n]{{1,120}}+\s{{1,20}}){{0,3}}
      default[ ]{{1,12}}=[ ]|["']?[\])]?[ ](?:\|\||\?\?|\?:|or|<-|===?)[ ])(?=["'])
  | (?:\\?["'`])?\]?(?:\*\*)?(?::[ ]?&?(?:str|string|String)(?=[ ]?=)|[ ]string(?=[ ]=))?
      (?P<sign>[ \t]{{0,40}}(?::=|=>|\?=|=(?![=~])|:(?!:)|：)(?:\*\*(?=[ ]))?[ \t]{{0,40}})
      (?P<below>\r?\n\s{{0,8}})?
  | (?P<argument>["'],[ ]?|\()(?=["'])
  | (?P<verb>(?:[ ]\([^)\n]{{1,40}}\))?
      (?:[ ](?:for|of|to|on|at|in|I|we|you)(?:[ ][\w.@'/-]{{1,40}}+){{1,6}}?
        (?=[ ](?:is|was|to)\b|:|[ ]=[ ]))?
      (?:'s|[ ](?:is|was|are|to|as|ist|lautet|es|est|é|(?:will|should|would)[ ]be|[-–—→|=]|->)
        |:)
      (?:[ ](?:now|still|just|actually|currently|always|(?:set|changed|reset)[ ]to))?:?[ ]{{1,8}})
  | (?P<space>[ \t]{{1,40}})
){_VALUE}"""


def find_named(scan: Scan) -> Iterator[Span]:
    text, lowered, found_until = scan.text, scan.lowered, 0
    for start, end in _names(lowered):
        if start < found_until:
            continue
        # "API key" is one name, and so is "door code".
        before = text[max(start - 20, 0) : start]
        qualifier = before.split()[-1].lower() if before[-1:] == " " and before.strip() else ""
        if lowered[start:end] == "pass" and pattern(_USER).search(
            lowered, max(start - 80, 0), start
        ):
            qualifier = "user"
        kind = kind_of(text[start:end], qualifier)
        link = kind and pattern(_LINK).match(text, end)
        if text.startswith(("PASS ", "PASS:"), start) and not qualifier.isalpha():
            continue  # A test's result.
        if link and (span := secret_in(link, kind, text[start:end], before)):
            found_until = span[1]
            # Only the start of a long value is judged, as a run of names would be read many times.
            if found_until == link.end("bare") and (
                rest := pattern(_REST).match(text, found_until)
            ):
                found_until = rest.end()
            yield span[0], found_until


def _names(lowered: str) -> Iterator[Span]:
    """Each word or identifier that holds a cue."""
    for cue in pattern(_FROM_CUE).finditer(lowered):
        lead = lowered[max(cue.start() - _LONGEST_NAME, 0) : cue.start()]
        yield cue.start() - len(lead) + len(lead.rstrip(_NAME_CHARACTERS)), cue.end()
