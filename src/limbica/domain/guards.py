"""What a note guards, and whether a call of a tool would break that."""

import posixpath
import re
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from limbica.domain import notes
from limbica.domain.records import Memory
from limbica.language.bans import Ban, bans_in

if TYPE_CHECKING:
    from limbica.domain.sessions.shell import CommandLine

CHOSEN = "_guards"  # On a note: what the user set, in place of what its words name.

# These run a script that a rule names by itself, such as `db:push` or `deploy.sh`.
_RUNNERS = (
    *("npm", "pnpm", "yarn", "bun", "make", "just", "rake", "rails"),
    *("sh", "bash", "zsh", "python", "python3", "node"),
)
_HARMLESS = frozenset({"--help", "--version", "--dry-run"})
_SHORT_FORMS = {"--force": "-f", "--recursive": "-r"}


def guarded_by(note: Memory) -> list[Ban]:
    """What a note bans. Only the user's rules count, and a summary must agree with its quote."""
    if not notes.is_order(note):
        return []
    if CHOSEN in note.fields:
        return [Ban(*pair) for pair in note.fields[CHOSEN]]
    bans = bans_in(note.headline)
    if notes.voice(note) == "own":
        return bans
    quoted = {"git", *_words(note.fields["learned"].get("quote") or "")}
    return [ban for ban in bans if quoted.issuperset(_words(ban.text))]


def is_broken(ban: Ban, line: "CommandLine", root: str, folder: str) -> bool:
    """`root` is the top of the working tree, and `folder` is where the call is made."""
    if ban.kind == "command":
        return any(_runs(command, ban.text.split()) for command in line.commands)
    has_moved = any(command[0] in ("cd", "pushd") for command in line.commands)
    paths = (path.replace("\\", "/") for path in line.written)
    return any(
        _covers(ban.text, posixpath.normpath(path if _is_whole(path) else f"{folder}/{path}"), root)
        for path in paths
        if "$" not in path and (_is_whole(path) or not has_moved)
    )


def _words(text: str) -> list[str]:
    return re.findall(r"[A-Za-z\d]+", text.lower())


def _is_whole(path: str) -> bool:
    return re.match(r"[/~]|[A-Za-z]:/", path) is not None


def _covers(banned: str, path: str, root: str) -> bool:
    """A relative path holds at any depth of the working tree, and nowhere outside it."""
    if path.startswith(banned.rstrip("/") + "/") or path == banned:
        return True
    if not path.startswith(top := root.rstrip("/") + "/"):
        return False
    inside, name = "/" + path.removeprefix(top), banned.strip("/").removeprefix("**/")
    name = name.removeprefix("./") if banned.startswith("./") else name
    start = "/" if banned.startswith(("/", "./")) else "*/"
    endings = ("/*",) if banned.endswith("/") else ("", "/*")
    return any(fnmatchcase(inside, start + name + ending) for ending in endings)


def _runs(command: list[str], banned: list[str]) -> bool:
    from limbica.domain.sessions.shell import program_of

    if not _HARMLESS.isdisjoint(command) and _HARMLESS.isdisjoint(banned):
        return False
    program, given = program_of(command), command[1:]
    if banned[0].startswith("-"):
        wanted = banned
    elif program == program_of(banned):
        wanted = banned[1:]
    elif program in _RUNNERS and re.search(r"[:.]", banned[0]):
        script = next((word for word in given if word != "run" and word[:1] != "-"), "")
        return program_of([script]) == program_of(banned) and set(banned[1:]) <= set(given)
    else:
        return False
    flags = [word for word in wanted if word.startswith("-")]
    operands = [word for word in wanted if not word.startswith("-")]
    # Short forms such as `-f` count only if the ban names a program.
    may_be_short = not banned[0].startswith("-")
    return all(_has_flag(given, flag, may_be_short) for flag in flags) and _has(given, operands)


def _has_flag(given: list[str], flag: str, may_be_short: bool) -> bool:
    if any(flag in (word, word.partition("=")[0]) for word in given):
        return True
    short = _SHORT_FORMS.get(flag, flag) if may_be_short else flag
    letters = "".join(word[1:] for word in given if re.fullmatch(r"-[A-Za-z]{1,4}", word))
    return not short.startswith("--") and set(short[1:]) <= set(letters)


def _has(given: list[str], operands: list[str]) -> bool:
    """Whether a command has these operands in order.

    The first must be the subcommand, so that `git stash push` does not match `git push`.
    """
    if not operands:
        return True
    for place, word in enumerate(given):
        if word == operands[0]:
            later = (
                one.rpartition(":")[2] if ":" not in "".join(operands) else one
                for one in given[place + 1 :]
            )
            return all(operand in later for operand in operands[1:])
        if not word.startswith("-") and not (place and given[place - 1].startswith("-")):
            break
    return False
