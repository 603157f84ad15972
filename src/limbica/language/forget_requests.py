"""Telling a user's request to erase something from memory. English only."""

# ruff: noqa: E501 - a phrase is easier to read on one line.

import re
from functools import cache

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
_NOT_THE_USERS_WORDS = r"""(?s:```.*?(?:```|\Z)) | ^>.* | "[^"\n]{1,300}" | “[^”\n]{1,300}” """


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.VERBOSE | re.MULTILINE)


def asks_to_forget(text: str) -> bool:
    """Whether a message asks to erase something. "Forget about the tests, ship it" does not."""
    text = text.lower()
    if not any(map(text.__contains__, _VERBS)):
        return False
    text = _pattern(_NOT_THE_USERS_WORDS).sub("…", text.replace("’", "'"))
    if _pattern(_CLEAR).search(text) or _pattern(rf"\A[!$\ ]*{_COMMAND}").search(text):
        return True
    doubtful = _pattern(_DOUBTFUL).search(text)
    return bool(doubtful and not _pattern(_NEXT_ORDER).search(text, doubtful.end()))


def agrees_to_forget(text: str) -> bool:
    """Whether it is a plain yes to the question that followed a request to forget."""
    return _pattern(_AGREEMENT).fullmatch(text[:80].lower()) is not None


def is_forget_command(command: str) -> bool:
    return "limbica" in command and _pattern(_COMMAND).search(command) is not None
