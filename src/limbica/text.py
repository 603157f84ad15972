"""Making users' text safe to store and to show."""


def clean(text: str) -> str:
    """Drop NULs and replace lone surrogates: neither survives UTF-8 and both databases."""
    text = text.replace("\0", "")
    if text.isascii():
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def is_blank(text: str) -> bool:
    """Whether nothing would be seen of it. A byte order mark and a zero-width space are unseen."""
    return not text.replace("\ufeff", "").replace("\u200b", "").strip()


_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


def one_line(text: str, limit: int | None = None) -> str:
    """Put text on one line with no control characters, cut to `limit` with an ellipsis."""
    line = " ".join(text.split())
    if not line.isprintable():
        line = " ".join(line.translate(_CONTROLS).split())
    if limit is None or len(line) <= limit:
        return line
    return line[: max(limit - 1, 0)].rstrip() + "…"


def listed(words: list[str], last: str = "and") -> str:
    """Join words as a sentence does: "a, b and c"."""
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def digest(*parts: object) -> str:
    """Stands for a text or a path where that must not be kept."""
    import hashlib  # Most commands do without it.

    text = "\0".join(map(str, parts))
    return hashlib.blake2b(text.encode("utf-8", "replace"), digest_size=16).hexdigest()
