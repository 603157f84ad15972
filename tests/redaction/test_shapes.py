"""Our shapes against the rules of Kingfisher, a maintained scanner, which also has Betterleaks'.

A key is made up for each of its rules that knows a key by a prefix alone. Nothing is validated
with an issuer. After an update of the scanner, a failure names the prefixes to add.
"""

import random
import re
import string
from re import _parser

from kingfisher_sdk import Rules

from limbica.redaction import redact

# What a rule finds is an address, an id or a key that is meant to be published.
PUBLIC = re.compile(r"-(?:id|url|host|domain)\b|public|client-sdk|mobile-sdk|posthog-project")
LEFT_OUT = {
    "betterleaks.vault-service-token": "its former prefix, `s.`, also starts code",
    "betterleaks.clickhouse-cloud-api-secret-key": "four hexadecimal digits start hashes too",
    "betterleaks.gitlab-session-cookie": "a cookie is known by its header",
    "betterleaks.jwt": "the rule also takes what is no JSON",
    "betterleaks.jwt-base64": "encoded text is not looked into",
    "betterleaks.sendgrid-api-token": "the rule does not fix where the dot stands",
    "betterleaks.temporal-cloud-api-key.1": "a JWT, of which the rule leaves the payload open",
    "betterleaks.authress-service-client-access-key": "its prefixes are `sc_` and `ext_`",
}
TRIES = 5
WORD = string.ascii_letters + string.digits


def example(nodes, rng):
    made = []
    for operation, value in nodes:
        match operation.name:
            case "LITERAL":
                made.append(chr(value))
            case "IN":
                made.append(rng.choice(members(value)))
            case "SUBPATTERN":
                made.append(example(value[-1], rng))
            case "BRANCH":
                made.append(example(rng.choice(value[1]), rng))
            case "MAX_REPEAT" | "MIN_REPEAT":
                least, most, inner = value
                made += [example(inner, rng) for _ in range(min(most, max(least * 2, 24)))]
            case "ANY":
                made.append(".")
    return "".join(made)


def members(items):
    found = ""
    for kind, value in items:
        if kind.name == "RANGE":
            found += "".join(map(chr, range(value[0], value[1] + 1)))
        elif kind.name == "LITERAL":
            found += chr(value)
        else:
            found += string.digits if value.name == "CATEGORY_DIGIT" else WORD
    return found.replace("=", "") or "="  # It pads a key, and is not found inside one.


def prefixed_rules():
    rules = Rules(cache=False)
    for rule in rules.metadata():
        source = re.sub(r"\(\?i\)|\\b", "", rules.detail(rule["id"])["pattern"])
        source = re.sub(
            r"""\(\?:(?:\\\\\?\['"|\[\^|\[\\x60).*\)$""", "", source
        )  # What ends a key.
        is_prefixed = re.match(r"\(*(?:\?:)?\w[\w\\.:~-]+", source)
        needs_context = re.search(r"\{0,\d\d+\}|\\s|\[\^|\.\*|\[\[:|://|@", source)
        if is_prefixed and not needs_context and not PUBLIC.search(rule["id"]):
            yield rule["id"], _parser.parse(source)


def test_each_key_that_the_scanner_knows_by_its_prefix_is_redacted():
    rules, missed = dict(prefixed_rules()), {}
    for name, shape in rules.items():
        rng = random.Random(name)
        keys = [example(shape, rng) for _ in range(TRIES)]
        kept = [key for key in keys if key[-10:] in redact(f"It printed {key} and stopped.")[0]]
        if len(kept) > 1:  # By chance, a random run can look like words.
            missed[name] = kept[0]
    assert len(rules) > 150
    assert {name: key for name, key in missed.items() if name not in LEFT_OUT} == {}
    assert missed.keys() >= LEFT_OUT.keys()
