"""Passwords and signing keys that code passes by position, so that no name stands beside them."""

from collections.abc import Iterator

from limbica.redaction import vocabulary
from limbica.redaction.kinds import refers_to_secret
from limbica.redaction.scanning import Cued, Scan
from limbica.redaction.values import Span, is_made_up, is_placeholder, is_role

_SECRET = r"""b?(?P<quote>["'])(?P<secret>[^"'\n]{3,200}+)(?P=quote)(?=\s?[,)\]])"""
_STRING = r"""(?:"[^"\n]{0,200}+"|'[^'\n]{0,200}+')"""
_ARGUMENT = rf"\s{{0,40}}(?:{_STRING}|\{{[^{{}}]{{0,300}}+\}}|[\w.$]{{1,60}}+),\s{{0,40}}"

# Lower-case literals, one of which must occur, and what comes before the secret.
_CALLS = (
    # A user and a password.
    ("credential", rf"(?:(?:Network|Password|Plain|Basic|AWS|Key)Credentials?)\({_ARGUMENT}"),
    ("secretcredential", rf"ClientSecretCredential\((?:{_ARGUMENT}){{2}}"),
    ("auth", rf"(?:\bauth ?[=:] ?[(\[]|(?:Basic|Digest|Ntlm|basic_|\.)[Aa]uth\(){_STRING}, ?"),
    ("authenticat", rf"(?:Password|PlainText|\.)[Aa]uthenticat(?:e|ion|or)\({_STRING}, ?"),
    (".basic(|login(|wifi.begin(", rf"(?:\.basic|\b[Ll]ogin|WiFi\.begin)\({_STRING}, ?"),
    # Where to connect to, a user and a password.
    (
        "getconnection(|mysql|pdo(|sequelize(|plainauth(|ftp(",
        r"\b(?:getConnection|mysqli?_connect|mysqli|PDO|Sequelize|PlainAuth|FTP)"
        rf"\((?:{_ARGUMENT}){{2}}",
    ),
    # What to sign or how, and the key.
    ("jwt.|createhmac(", rf"\b(?:(?i:jwt)\.(?:sign|verify|encode|decode)|createHmac)\({_ARGUMENT}"),
    ("hmac", r"\b(?:hmac\.new|HMAC\d{3})\("),
    # A browser test that fills in a form.
    (
        ".fill(|.type(|send_keys(|sendkeys(",
        r"""(?:\.(?:fill|type)\(["'][^\n,()]{0,40}(?i:password)[^\n,()]{0,8}["'], ?"""
        r"""|(?i:password)["'\])]{2,5}\.(?:fill|type|send_keys|sendKeys)\()""",
    ),
)
_CUED_CALLS = Cued((literals, call + _SECRET) for literals, call in _CALLS)
CUES = _CUED_CALLS.cues


def find_in_calls(scan: Scan) -> Iterator[Span]:
    for match in _CUED_CALLS.matches(scan):
        if _is_secret(match["secret"]):
            yield match.span("secret")


def _is_secret(value: str) -> bool:
    if is_placeholder(value) or is_role(value) or value.lower() in vocabulary.KEYWORDS:
        return False
    if " " in value:
        return vocabulary.PROSE.isdisjoint(value.lower().split())
    return is_made_up(value) or not (refers_to_secret(value) or value.isupper())
