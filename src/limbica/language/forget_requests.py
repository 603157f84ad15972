"""Telling a user's request to erase something from memory. English only."""

# ruff: noqa: E501 - a phrase is easier to read on one line.

import re
from collections.abc import Iterator

from limbica.patterns import LazyPattern

# Each request holds one of these, so most messages need no pattern.
_VERBS = (
    "forget",
    "eras",
    "delet",
    "remov",
    "wipe",
    "purge",
    "scrub",
    "strike",
    "clear",
    "drop",
    "remember",
    "unlearn",
    "releas",
    "memory",
    "record",
)
# An order begins a sentence or a clause. "Don't forget" and "I forget" are none.
_ORDER = r"""(?:^|[.!?;:,—]\ |\ (?:and|but|so|-)\ |\b(?=please\ |pls\ ))
    (?:(?:please|pls|also|actually|now|just|and|so|ok|okay|oh|hey|then|kindly|go\ ahead\ and
      |(?:can|could|would|will)\ you|i(?:'d|\ would)?\ (?:want|need|like)\ you\ to
      |you\ (?:should|must|need\ to)|completely|permanently),?\ ){0,4}"""
_ERASE = r"(?:forget|erase|delete|remove|wipe|purge|scrub|strike|clear|drop|unlearn|release)"
_WORDS = r"[^.!?\n]{0,160}?"
_TOLD = r"""(?:i|we)(?:'ve|\ have)?\ (?:just\ |ever\ |earlier\ )?
    (?:said|told|mentioned|shared|wrote|gave|discussed|talked|pasted|sent)\b"""
_TALK = r"(?:conversations?|chats?|talks?|discussions?)"
_END = r"(?:,?\ please|\ for\ good)?\ ?(?:[.!?,;]|$)"

# These name memory itself, so whatever follows them they ask for erasure.
_CLEAR = rf"""{_ORDER}(?:
    {_ERASE}\ {_WORDS}(?:from|in|out\ of)\ (?:limbica|your\ (?:[\w-]+\ )?(?:memory|memories|records|notes))\b
  | {_ERASE}\ (?:that|this|it|everything|my|all|what|any|the\ fact)\b{_WORDS}from\ memory{_END}
  | {_ERASE}\ (?:\w+\ ){{0,3}}you(?:'ve|\ have)?\ (?:know|remember|stored|saved|learned|have\ (?:on|about))\b
  | {_ERASE}\ (?:(?:the|that|this|all|any|every|your)\ ){{1,2}}
      (?:memor(?:y|ies)\ (?:of|about|that|where)\b|memories{_END})
  | (?:forget|erase|wipe)\ (?:everything|anything|all)\ (?:{_TOLD}(?:\ you)?\ )?
      (?:about|regarding|concerning|related\ to|to\ do\ with)\ my\b
  | (?:don't|do\ not|never)\ (?:remember\ (?:that|this|what|my|any)|(?:keep|store|save)\ {_WORDS}in\ your\ memory)\b
  | stop\ remembering\b
  | i\ (?:don't|do\ not)\ want\ you\ to\ (?:remember|keep\ (?:a\ )?(?:record|memory))\b
)"""
# These may only take an instruction back, as in "forget what I said about Redis, use Postgres".
_DOUBTFUL = rf"""{_ORDER}(?:
    (?:forget|erase|delete|wipe|scrub|remove)\ (?:about\ )?
      (?:what|everything|anything|all)\ (?:that\ )?{_TOLD}
  | forget\ (?:about\ )?(?:the\ \w+(?:\ \w+)?\ )?(?:that\ )?{_TOLD}
  | (?:forget|erase|wipe)\ (?:everything|anything|all)\ (?:about|regarding|concerning|related\ to)\b
  | (?:delete|remove)\ (?:everything|anything|all)\ (?:about|regarding)\ my\b
  | (?:forget|erase|delete)\ (?:about\ )?(?:our|this|that|yesterday's)\ (?:\w+\ )?{_TALK}(?:\ about|{_END})
  | forget\ that\ (?:i|my|we)\b
  | forget\ (?:about\ )?my\ (?!(?:last|previous|earlier|first|other)\b|(?:\w+\ )?
      (?:idea|suggestion|question|request|comment|approach|plan|changes?|branch|patch|pr)\b)
)"""
_NEXT_ORDER = r"""(?:[.,;:!—]|\ -|\ and)\ (?:(?:just|and|now|instead|please)\ )*
    (?:let's|lets|we'll|we're|we\ will|use|go|do(?!\ not)|make|ship|try|start|keep|run|write|add|fix
      |focus|switch|put|build|show|give|explain|implement)\b | \bfor\ now\b | \binstead\b"""
_COMMAND = r"\blimbica\b[^\n]{0,200}\ (?:forget\ |call\ release_)"
_AGREEMENT = r"(?:(?:y|yes|yep|yeah|ok|okay|sure|please|go\ ahead|do\ it|confirm(?:ed)?|all(?:\ of\ them)?|both|(?:delete|erase|release)\ (?:it|them))\W*)+"
# A customer asks a firm to "delete everything you have on me". Only an assistant is asked these.
_ONLY_OF_AN_ASSISTANT = rf"limbica|memor[yi]|remember|forget\ {_WORDS}{_TOLD}"

_FLAGS = re.VERBOSE | re.MULTILINE
_clear, _doubtful, _next_order, _command, _typed_command, _agreement, _only_of_an_assistant = (
    LazyPattern(source, _FLAGS)
    for source in (
        *(_CLEAR, _DOUBTFUL, _NEXT_ORDER, _COMMAND, rf"\A[!$\ ]*{_COMMAND}"),
        *(_AGREEMENT, _ONLY_OF_AN_ASSISTANT),
    )
)


def asks_to_forget(text: str) -> bool:
    """Whether the user asks to erase something. "Forget about the tests, ship it" does not."""
    lowered = text.lower()
    if not any(map(lowered.__contains__, _VERBS)):
        return False
    if "limbica" in lowered and _typed_command.pattern.match(lowered):
        return True
    from limbica.language.pasted import Origin, own_words

    # Missing a request keeps what the user wants gone, so doubtful parts are read too.
    requests = list(_requests(own_words(text, Origin.PROBABLY_PASTED).lower()))
    if any(map(_only_of_an_assistant.pattern.search, requests)):
        return True
    return bool(requests) and any(_requests(own_words(text, Origin.PROBABLY_TYPED).lower()))


def _requests(text: str) -> Iterator[str]:
    yield from (request[0] for request in _clear.pattern.finditer(text))
    doubtful = _doubtful.pattern.search(text)
    if doubtful and not _next_order.pattern.search(text, doubtful.end()):
        yield doubtful[0]


def agrees_to_forget(text: str) -> bool:
    """Whether it is a plain yes to the question that followed a request to forget."""
    return _agreement.pattern.fullmatch(text[:80].lower()) is not None


def is_forget_command(command: str) -> bool:
    return "limbica" in command and _command.pattern.search(command) is not None
