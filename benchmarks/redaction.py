"""What redaction finds in the model-labelled sets and in real text, and how its time grows.

python -m benchmarks.redaction FILE...

Each file is JSON Lines. Every string in it is redacted, and each finding is printed to be read.
"""

import json
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from limbica.redaction import conceal, find_secrets, redact
from tests.redaction import pasted_secrets, set_aside_secrets

_REPEATED = (
    *("password", "password=", 'password="', "password is ", "key ", "://a:", "curl ", "mysql "),
    *("<private>", "token: a", "a as the ", "password: a(", "-----BEGIN PRIVATE KEY-----", "eyJ"),
    *("e_key:", "pw ", "a,password\n", 'login("a", ', "key a1B2c3D4e5F6g7H8i9J0k "),
    *("ключ ", "пароль Ab1cdefg", "password\nAb1cdefg\n"),
)


def strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)


def is_caught(line: str) -> bool:
    """Whether no letter or digit is left of what «» mark."""
    spans = find_secrets(re.sub("[«»]", "", line))
    # The marks are not in the text, so each earlier pair moves a position by two.
    return all(
        any(start <= at < end for start, end in spans)
        for earlier, secret in enumerate(re.finditer("«([^»]*)»", line))
        for at, character in enumerate(secret[1], secret.start() - 2 * earlier)
        if character.isalnum()
    )


def seconds(text: str) -> float:
    start = time.process_time()
    conceal(text)
    return time.process_time() - start


def main() -> None:
    for name, labelled in (("set aside", set_aside_secrets), ("fitted", pasted_secrets)):
        caught = sum(map(is_caught, labelled.SECRETS))
        changed = sum(redact(line)[1] > 0 for line in labelled.HARMLESS)
        print(f"{name}: secrets redacted: {caught} of {len(labelled.SECRETS)}")
        print(f"{name}: look-alikes redacted: {changed} of {len(labelled.HARMLESS)}")
    for path in sys.argv[1:]:
        lines = Path(path).read_text(encoding="utf-8").splitlines()
        texts = [text for line in lines for text in strings(json.loads(line))]
        start = time.process_time()
        found = [(text, span) for text in texts for span in find_secrets(text)]
        speed = sum(map(len, texts)) / (time.process_time() - start) / 1e6
        print(f"{path}: {len(found)} redacted, at {speed:.1f} million characters a second")
        shown = {
            f"{text[max(a - 40, 0) : a]}«{text[a:b]}»{text[b : b + 12]}" for text, (a, b) in found
        }
        for finding in sorted(shown):
            print(f"  {finding!r}")
    for unit in _REPEATED:
        small, large = (seconds(unit * (size // len(unit))) for size in (50_000, 200_000))
        print(
            f"{unit!r} repeated: 4 times the text takes {large / small:.1f} times ({large:.2f} s)"
        )


if __name__ == "__main__":
    main()
