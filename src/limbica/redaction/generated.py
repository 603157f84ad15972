"""Long random values that have no name and no known shape.

Hashes, ids and public keys look the same, so something must speak for it, and nothing against.
"""

from collections.abc import Iterator

from limbica.patterns import pattern
from limbica.redaction import vocabulary
from limbica.redaction.kinds import parts_of
from limbica.redaction.scanning import Scan
from limbica.redaction.values import REDACTED, Span, is_placeholder, is_random

_LONGEST = 400
_REACH = 100
_UUID = r"[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}"
_PREFIXED = r"((?:[a-zA-Z][a-zA-Z\d]{0,11}[_-]){1,3}?)([A-Za-z\d]{20}[\w-]*)"
_CUE = r"(?:\b|(?<=_)|(?<=api))(?:key|token|secret|credentials?|pat|password|schlüssel|clave|clé)\b"
# After the value: "… is the new token", "… <- the API key".
_NAMED_AFTER = (
    r"""["'`)]?(?: is| as|,? (?:that's|that is)| <-+| [-–—(#]) ?(?:the |my |our |your |a )?"""
    r"((?:[\w-]{1,20} ){0,3})(?:key|token|secret)\b(?! (?:id|fingerprint|hash|name|fix|bug|commit))"
)
# Just before the value: a client that is made with it, or a program that logs in with it.
_TAKEN_BY = r"""(?x)(?:
    (?:Client|Api|API|SDK|Sdk|Fernet|Wallet|Bot|Auth|Credentials?|Cipher|Signer|OpenAI|Stripe|Github
      |algoliasearch|from_key|[fF]rom(?:Secret|Private)Key|KeyToAccount|\.login|(?:bot|client)\.run
      |\.authenticate|\.auth)
    \((?:["'][\w.@:/-]{1,60}["'],[ ]?)?b?["']
  | \blogin[ =] | [?&](?:appid|app_key|hapikey|auth|jwt|code|sas|access|ak|k)=)\Z"""
# Services that take their key in the path, and paths that say what comes next.
_IN_PATH = r"""(?x)
    (?:(?:alchemy(?:api)?\.(?:com|io)|infura\.io|exchangerate-api\.com)(?:/ws)?/v\d
      | quiknode\.pro | rpc\.ankr\.com/\w{1,20} | hc-ping\.com | hook\.[\w.]{0,8}make\.com
      | /(?:api[_-]?key|with/key|token|secret|(?:web)?hooks?|forecast|IncomingWebhook)
      | /services/T[A-Z\d]{8,12}/B[A-Z\d]{8,12})
    /([\w-]{20,200}+)(?![.\w])"""


def find_generated(scan: Scan) -> Iterator[Span]:
    text = scan.text
    for run in scan.runs:
        value = run[0].rstrip(".")
        if len(value) > _LONGEST or not pattern(r"\d|(?:[A-Z]{2}[a-z].*){3}").search(value):
            continue
        start, end = run.start(), run.start() + len(value)
        if value.startswith("//"):
            for part in pattern(_IN_PATH).finditer(value):
                if is_generated(part[1]) and not is_identifier(part[1]):
                    yield start + part.start(1), start + part.end(1)
        elif is_generated(value) and not is_identifier(value):
            before = _sentence_before(text, start)
            if _is_secret(value, before, text[end : end + _REACH]):
                yield start, end


def is_generated(value: str) -> bool:
    """Whether it is random throughout, as a path or a name with a hash in it is not."""
    if not is_random(value):
        return False
    pieces = pattern(r"[_./-]").split(value)
    in_words = sum(len(x) for x in pieces if pattern(r"[A-Z]?[a-z]{3,}\d?").fullmatch(x))
    humps = sum(map(len, pattern(r"[A-Z][a-z]{3,}").findall(value)))
    return (
        in_words * 3 < len(value)
        and humps * 2 < len(value)
        and not is_placeholder(value)
        and not pattern(r"\.[a-z]{2,5}$|^\d{4}-\d\d-\d\d").search(value)
    )


def is_identifier(value: str) -> bool:
    """Whether its own form says that it is public: an id, a digest, an address or a public key."""
    prefix = pattern(r"([A-Za-z]+)\d{0,3}[_-]").match(value)
    if prefix and prefix[1].lower() in vocabulary.ID_PREFIXES:
        return True
    return (
        pattern(r"0x[\da-fA-F]{40}$|AAAA[BCE]|M(?:II|Fkw|Cow)|age1|Qm\w{44}$").match(value)
        is not None
    )


def is_uuid(value: str) -> bool:
    return pattern(_UUID).fullmatch(value) is not None


def _sentence_before(text: str, start: int) -> str:
    """What leads up to the value. A line that ends in a colon leads up to the next."""
    before = text[max(start - _REACH, 0) : start]
    before = pattern(r":\s+(?:```\w*\s+)?\Z").sub(": ", before)
    return pattern(r"\n|\\n|[.!?;] ").split(before)[-1]


def _is_secret(value: str, before: str, after: str) -> bool:
    if pattern(r"[@(]|:\S").match(after):
        return False
    has_uuid = is_uuid(value)
    if pattern(_TAKEN_BY).search(before):
        return not has_uuid
    # What follows a marker was judged with the secret in its place, and must not be judged anew.
    if REDACTED in before or not vocabulary.PUBLIC_THINGS.isdisjoint(parts_of(before)[-4:]):
        return False
    if before[-1:] not in ("", " ", "(", '"', "'", "`", "*", "=", "\t"):
        return False
    if _has_issuer(value):
        return True
    if named := pattern(_NAMED_AFTER).match(after):
        return _is_about_a_secret(named[1], has_uuid)
    return _follows_cue(before, has_uuid)


def _has_issuer(value: str) -> bool:
    """Whether it is a short prefix and a body too long for an id, as vendors' tokens are."""
    match = pattern(_PREFIXED).fullmatch(value)
    if not match or not pattern(r"[a-z]{2,12}\d?[_-]|[A-Z]{2,6}[_-]").match(value):
        return False
    prefix, body = parts_of(match[1]), match[2]
    if not vocabulary.PUBLIC_THINGS.isdisjoint(prefix):
        return False
    if not vocabulary.KEY_PREFIXES.isdisjoint(prefix):
        return is_random(body)
    is_mixed = body != body.lower() and body != body.upper()
    return is_mixed and len(value) - len(prefix[0]) > 32 and is_random(body)


def _follows_cue(before: str, has_uuid: bool) -> bool:
    """Whether a sentence speaks of a key and then gives the value, with only words between."""
    cues = list(pattern(_CUE).finditer(before.lower()))
    if not cues:
        return False
    lead, gap = before[: cues[-1].start()], before[cues[-1].end() :]
    return (
        pattern(r"""[^=:{}\[\]<>"/]*(?::|->)?[ ("'`*]*""").fullmatch(gap) is not None
        and gap[:1] in (" ", ",", ":")
        and not pattern(r"(?i) (?:in|at|by|of|for|from|since|after|on|before) \W?\Z").search(gap)
        and _is_about_a_secret(
            " ".join(parts_of(lead)[-3:]) + gap, has_uuid, before[cues[-1].start() :]
        )
    )


def _is_about_a_secret(said: str, has_uuid: bool, cue: str = "key") -> bool:
    spoken = set(parts_of(said))
    # A bare "key" with a UUID is a row's or a request's.
    is_row = (
        has_uuid and cue.lower().startswith("key") and spoken.isdisjoint(vocabulary.SECRET_KEYS)
    )
    return not is_row and spoken.isdisjoint(vocabulary.PUBLIC_THINGS)
