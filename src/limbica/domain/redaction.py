"""Replacing keys and tokens of well-known shapes before text is stored."""

import re
from functools import cache

REDACTED = "[redacted]"

# Each shape has a literal that must occur, in any case. Looking for it first spares most texts
# every pattern, and short-lived commands the time to compile them. Where a pattern has a group,
# that group is the context before the secret, and is kept.
_SHAPES = (
    (
        "private key",
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
        r"(?:(?:[^-]|-(?!----)){0,20000}+-----END [A-Z ]{0,40}-----"
        r"|(?:(?:\s|\\[rn])++[A-Za-z0-9+/=]{16,}+)*+)",
    ),
    ("gh", r"gh[pousr]_[A-Za-z0-9]{20,}"),
    ("github_pat_", r"github_pat_\w{20,}"),
    ("glpat-", r"glpat-[\w-]{20,}"),
    ("sk-", r"sk-(?:proj|ant|svcacct|admin|or)-[\w-]{20,}"),
    ("sk-", r"(\\[nt]|(?<![A-Za-z0-9]))sk-(?=[\w-]{0,40}[A-Za-z0-9]{20})[\w-]+"),
    ("k_", r"[sr]k_(?:live|test)_[A-Za-z0-9]{16,}"),
    ("whsec_", r"whsec_[A-Za-z0-9+/=]{24,}"),
    ("gsk_", r"gsk_[A-Za-z0-9]{40,}"),
    ("xai-", r"xai-[A-Za-z0-9]{40,}"),
    ("hf_", r"hf_[A-Za-z0-9]{30,}"),
    ("npm_", r"npm_[A-Za-z0-9]{30,}"),
    ("pypi-", r"pypi-AgE[\w-]{30,}"),
    ("lmb_", r"lmb_[\w-]{30,}"),
    ("akia", r"AKIA[A-Z0-9]{16}(?![A-Z0-9])"),
    ("asia", r"(?<![A-Z0-9])ASIA[A-Z0-9]{16}(?![A-Z0-9])"),
    ("access", r"(?i)(secret_?access_?key[\"']?\s{0,4}[=:]\s{0,4}[\"']?)[A-Za-z0-9+/]{40}"),
    ("aiza", r"AIza[\w-]{30,}"),
    ("ya29.", r"ya29\.[\w-]{20,}"),
    ("xox", r"xox[abeoprs]-[A-Za-z0-9-]{10,}"),
    ("xapp-", r"xapp-\d-[A-Za-z0-9-]{10,}"),
    ("hooks.slack.com", r"(hooks\.slack\.com/services/)[A-Za-z0-9/]{20,}"),
    ("sg.", r"SG\.[\w-]{22}\.[\w-]{40,}"),
    (":aa", r"(?<!\d)\d{8,10}:AA[\w-]{30,}"),
    ("eyj", r"(\\[nt]|(?<![\w-]))eyJ[\w-]{8,}+\.eyJ[\w-]{4,}+\.[\w-]{8,}"),
    ("bearer ", r"([Bb]earer )(?=[\w.~+/-]{0,64}\d)[\w.~+/-]{20,}=*"),
    ("://", r"(://[^\s:/@]{0,100}+:)(?!\[redacted\]|[$<{*])[^\s/@]{1,200}+(?=@)"),
)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)


def _replacement(match: re.Match[str]) -> str:
    return "".join(match.groups()) + REDACTED


def redact(text: str) -> tuple[str, int]:
    """Return the text without its secrets, and how many there were."""
    total = 0
    lowered = text.lower()
    for literal, pattern in _SHAPES:
        if literal in lowered:
            text, count = _compiled(pattern).subn(_replacement, text)
            total += count
    return text, total
