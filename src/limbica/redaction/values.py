"""Telling a secret's value from a placeholder, a reference in code or an ordinary word."""

from limbica.patterns import pattern

REDACTED = "[redacted]"

Span = tuple[int, int]


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PLACEHOLDER = r"""(?xs)
    \[redacted\].* | \[private\].* | \W* | [xX*•.#_ -]+ | .*(?:\.\.\.|…|\*\*\*|xxxx|XXXX).*
  | \$[{(].* | \$(?:env:)?[A-Z_][A-Z0-9_]* | \$[a-z_][A-Za-z_]*(?:(?:->|\[|\.).*)? | \$\d | \$_.*
  | \{\{.* | \{[\w.\[\]'"()]*\} | [#%]\{.* | %\(?\w*\)?[sdv] | %\w+% | <[^>]*>? | \[[A-Za-z _-]*\]?
  | :[a-z_]+ | @[a-z_]+ | ![A-Z][a-z]+ | !(?:secret|vault|env) | ENC[(\[].*
  | (?:op|vault|arn|env|file|secretref|https?):.+ | (?:~|\.{1,2})/.* | [A-Za-z]:\\.*
  | /(?:run|etc|var|home|opt|usr|tmp|mnt|path|Users|root|srv|app|secrets)/.*
  | (?i:(?:\w+[_-])?(?:your|insert|enter|replace|paste)(?:[_ -].*|[a-z]*(?:key|token|secret|word))
      | .*[_ -]here | placeholder | redacted | hidden | masked | todo | tbd | n/a
      | removed | omitted | filtered | censored | scrubbed | snipped | empty | unused | unset
      | not[_ -]?(?:needed|set|used|required) | dummy | fake
      | (?:wrong|bad|invalid|incorrect)[_ -]?(?:password|pass|token|key|secret)
      | (?:example|sample|dummy|fake|mock|placeholder)(?:[_-][a-z]+)+
      | (?:please[_ -]?)?(?:change|replace|fill|set)[_ -]?(?:me|this|it[_ -]|in)(?:[_ -][a-z_ -]*)?
      | (?:generate|choose|put|add|use|get)[_-](?:a|an|with|one|your|from)[_-][a-z_-]*)
  | %~?[a-z]{0,4}[\d*] | ![A-Z_]+! | @[a-zA-Z_.]+@ | __[A-Z_]+__ | \(\(.* | \[\[.* | [&*][a-z_]+
  | (?:0x)?[0-]{8,} | (?:\^|~>?|[<>=]=?)[ ]?\d+(?:\.[\dx*]+)+(?:[-, |].*)? | (?:workspace|npm):.*
  | \\(?:033|e|x1b)\[.*
"""
# What a writer fills a token's shape with. Each is too long to come up by chance.
_FILLER = r"(?i)x{6}|0{16}|[_-]your[_-]|your_?(?:api|key|token|secret)|placeholder|[_-]here$"
# Where a format is shown, as in `scheme://user:password@host`, a part is called by its name.
_ROLE = r"""(?x)
    (?i:(?:(?:db|my|api|access|user|the)[_-]?)?(?:password|passwd) | pass | pwd | pw | token
      | (?:api|access|auth|valid|invalid|expired|my)[_-]?(?:token|key))
  | (?:[A-Z]+_)*(?:PASSWORD|PASS|TOKEN|KEY|SECRET|PAT)
"""
# A call, an index or an attribute: `getpass()`, `os.environ["KEY"]`, `request.form.password`.
_EXPRESSION = r"""(?x)
    [&*!(@]*[A-Za-z_]+(?:\d{1,5}[A-Za-z_]*)?(?:(?:\??\.|::|->)[A-Za-z_]\w*)*
    (?:[(\[](?:$|[)\]'"$(\[{:-]|\d\+|\w+(?:$|[,.(=:\[ ]|[)\]](?!\w)))|<[A-Za-z]+[>,]|!\().*
  | [&*!(]*[a-zA-Z_]+(?:(?:\??\.|::|->)(?:[A-Za-z_]+|[A-Z][A-Z0-9_]+|[a-z][a-z0-9]*_\w+))+[!?]?
  | [\w.]+\)[.\[].* | [a-z]+\d?\.[A-Z]\w+\{.* | [A-Z][a-z]+<[\w&'\[]+(?:[>,;<].*)?
  | [a-z_]{2,}(?:\.[a-z][A-Za-z_]*\d{0,2})+\.[a-z][A-Za-z_]+ | [a-z]+\d\.[a-z][A-Za-z_]+
"""
# A pattern, a flag's number, an object identifier, a qualified name or a piece of minified code.
_CODE = r"""(?x)
    /?\^[(\[].*\$/?[a-z]? | .*(?:\(\?=\.\*|(?:a-z|A-Z|0-9)[\w-]{0,9}\][+*{]|\{\d+,\d*\}).*
  | \(?0x[\da-fA-F]{1,8}U?L?\)? | \d+(?:\.\d+){3,} | __\w+__
  | (?:[a-z][a-z\d_]*\.)*[A-Z][A-Za-z\d_]*(?:Private|Public|Secret|Signing)Key[A-Za-z]*[():]*
  | [a-z][a-z\d_]+(?:\.[a-z_]+)*\.(?:[A-Z][a-z]+){2,} | (?:com|org|io|net)(?:\.[a-z]\w*){2,}
  | \w+[\])}]\.[a-z_]{3,}\(? | \w+,[a-z]\w*:[a-z].* | (?:null|true|false)[,;].*
"""
_MEASURE = r"""(?xi)
    [\d.,]+[+%]?(?:-[\d.,]+)?-?(?:[a-z]{1,2}|bits?|bytes?|char\w*|digits?|hours?|min\w*|days?)(?:-\w+)?
  | v?\d+(?:\.\d+)+ | \d{4}-\d\d-\d\d.* | [\w.+-]+@[\w.-]+\.(?:com|org|net|io|dev|uk|de)
  | (?:sha|aes|rsa|md|hs|rs|es|ed|utf|base|argon|pbkdf|oauth|auth|x|ipv|http|tls|uuid|int|uint|u|i
      |latin|bytes|ec|s|log|iso|rfc|gpt|saml|bcrypt|float|pkcs|chacha)-?v?\d+(?:id|[id]|o|array)?
      (?:[-/.](?:[a-z]+\d{0,3}|\d{1,4}))*(?:'s)?
  | [\w/.-]+\.(?:py|js|ts|tsx|json|ya?ml|toml|txt|env|pem|key|md|conf|ini|go|rs|rb|sh|html|p12|jks
      |csv|png|jpe?g|pdf|gz|zip|log|sql|xml|crt|pub|java|php|kdbx|pfx|p8)
  | id_ed25519\w* | ed25519 | v\d+(?:\.\d+)*-[a-z.\d]+ | \d+(?:\.\d+){2}-[a-z]+[.\d]*
  | 1password | [23]fa(?:-\w+)?
"""
# A ticket, a path, an address, a pattern, a name in code, a product or a commit.
_OTHER_THING = r"""(?x)
    [A-Z][A-Z\d]*(?:[-_][A-Z\d]+)+ | .*[/\\(\[{<=`].* | [-.\#].* | [a-z\d]+(?:_[a-z\d]+){2,}
  | (?:[\w-]+@)?[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}(?::\d+)? | [a-z]+[\#:][a-z]+\d?
  | (?i:(?:office|microsoft|windows|ios|macos|android|ubuntu|debian|python|java|node|postgres|mysql
      |chrome|firefox|safari|route|user|version|step|line|port|base|keepass)[-_]?[\d.]+)
  | \w*(?:Service|Manager|Handler|Controller|Provider|Client|Error|Exception|Encoder|Hasher)V?\d?
  | [\da-f]{7,12} | [\da-f]{40} | [\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12} | [\d.]+-[a-z-]+
"""


def is_placeholder(value: str) -> bool:
    """Whether it only stands for a secret: `${API_KEY}`, `<password>`, `your-key-here`."""
    return pattern(_PLACEHOLDER).fullmatch(value) is not None or has_filler(value)


def has_filler(value: str) -> bool:
    """Whether a token's shape is only filled in: `sk_live_xxxxxxxx`, `xoxb-your-token`."""
    return pattern(_FILLER).search(value) is not None


def is_role(value: str) -> bool:
    return pattern(_ROLE).fullmatch(value) is not None


def is_expression(value: str) -> bool:
    return pattern(_EXPRESSION).fullmatch(value) is not None


def is_code(value: str) -> bool:
    """Whether it is part of a program, though it mixes letters, digits and symbols."""
    return pattern(_CODE).fullmatch(value) is not None


def is_made_up(value: str) -> bool:
    """Whether it mixes letters with digits or symbols, as no word, version or measure does."""
    return (
        len(value) >= 5
        and pattern(r"[A-Za-z]").search(value) is not None
        and pattern(r"\d|[A-Za-z][!@#$%^&*+=~]+[A-Za-z]|[a-z][@#$%^&]").search(value) is not None
        and not pattern(_MEASURE).fullmatch(value)
    ) or (len(value) >= 12 and _case_changes(value) * 4 >= len(value) and value.isalnum())


def is_random(value: str) -> bool:
    """Whether it looks generated: long, and not made of words."""
    if len(value) < 16 or not pattern(r"[\w+/=.~:|%!@#$^&*-]+").fullmatch(value):
        return False
    switches = len(pattern(r"[A-Za-z]\d|\d[A-Za-z]").findall(value))
    return (switches + _case_changes(value)) * 6 >= len(value) and is_made_up(value)


def is_scrambled(value: str) -> bool:
    """Whether a password manager made it: brackets and signs, but none of the words of code."""
    runs = pattern(r"[a-z]+|[A-Z]+|\d+|.").findall(value)
    return (
        12 <= len(value) <= 64
        and len(runs) * 5 >= len(value) * 3
        and all(pattern(kind).search(value) for kind in ("[a-z]", "[A-Z]", r"\d"))
        and not pattern(r"[a-z]{4}|[A-Z_]{6}").search(value)
    )


def is_password_like(value: str) -> bool:
    """Whether it could hardly be anything else, where the words around it say little."""
    return (
        7 <= len(value) <= 64
        and value.isascii()
        and is_made_up(value)
        and not (is_placeholder(value) or is_expression(value) or is_code(value))
        and not pattern(_OTHER_THING).fullmatch(value)
    )


def is_unusual(value: str) -> bool:
    """Whether a secret is no word or name as well, so that it can be taken out of any text."""
    if len(value) < 7 or "://" in value or is_placeholder(value) or is_code(value):
        return False
    if value.isdigit():
        return len(value) > 8 and value not in "01234567890"
    if is_password_like(value) or is_random(value) or is_scrambled(value):
        return True
    if not value.isascii():
        return any(map(str.isdigit, value)) and any(map(str.isalpha, value))
    # Few words are this long, and the parts of a name in code are joined by "_" or ".".
    is_phrase = pattern(r"[A-Za-z]{15,}|[a-z]+(?:[ -][a-z]+){3,}").fullmatch(value) is not None
    return is_phrase or (len(value) >= 12 and is_made_up(value) and not is_expression(value))


def _case_changes(value: str) -> int:
    return len(pattern(r"[a-z][A-Z]").findall(value))
