"""What a command line runs, and which files it plainly writes."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Language, Node

# Programs that run the rest of their arguments, each with its options that take a value.
_WRAPPERS = {
    "sudo": ("-u", "-g"),
    "env": ("-u", "-C"),
    "xargs": ("-n", "-I", "-P", "-d"),
    "timeout": ("-s", "-k"),
    "nice": ("-n",),
    "npx": ("-p",),
    **dict.fromkeys(("time", "nohup", "exec", "command", "doas", "bunx"), ()),
}
_SHELLS = ("sh", "bash", "zsh", "dash")
_DEEPEST = 8


class CommandLine(NamedTuple):
    commands: list[list[str]]  # The words of each, once for every wrapper that is taken off.
    written: list[str]


def parse(line: str, depth: int = 0) -> CommandLine:
    from tree_sitter import Parser

    found = CommandLine([], [])
    waiting = [Parser(_bash()).parse(line.encode("utf-8", "replace")).root_node]
    while waiting:
        node = waiting.pop()
        if node.type == "command" and (name := node.child_by_field_name("name")):
            words = list(map(_word, [name, *node.children_by_field_name("argument")]))
            for command in _unwrapped(words):
                found.commands.append(command)
                found.written.extend(_written_by(command))
                if depth < _DEEPEST and (script := _script_of(command)):
                    inner = parse(script, depth + 1)
                    found.commands.extend(inner.commands)
                    found.written.extend(inner.written)
        elif node.type == "file_redirect" and any(">" in one.type for one in node.children):
            found.written.extend(map(_word, node.children_by_field_name("destination")[:1]))
        # What could not be parsed may be text, and a function's body need not run.
        if not node.is_error and node.type != "function_definition":
            waiting += reversed(node.named_children)
    return found


def program_of(command: list[str]) -> str:
    return command[0].rpartition("/")[2].removesuffix(".exe").removesuffix(".cmd")


@cache
def _bash() -> "Language":
    import tree_sitter_bash
    from tree_sitter import Language

    return Language(tree_sitter_bash.language())


def _word(node: "Node") -> str:
    if node.type in ("command_name", "concatenation"):
        return "".join(map(_word, node.children))
    text = (node.text or b"").decode("utf-8", "replace")
    return text[1:-1] if node.type in ("string", "raw_string") else text.removeprefix("\\")


def _unwrapped(words: list[str]) -> Iterator[list[str]]:
    for _ in range(_DEEPEST):
        if not words or words[:2] in (["command", "-v"], ["command", "-V"]):
            return
        yield words
        program, rest = program_of(words), words[1:]
        if program.startswith("python") and rest[:1] == ["-m"]:
            words = rest[1:]
        elif program in _WRAPPERS:
            start = 0
            while start < len(rest) and (rest[start][:1] in "-0123456789" or "=" in rest[start]):
                start += 2 if rest[start] in _WRAPPERS[program] else 1
            words = rest[start:]
        else:
            return


def _script_of(command: list[str]) -> str | None:
    pairs = pairwise(command) if program_of(command) in _SHELLS else ()
    return next((script for flag, script in pairs if flag in ("-c", "-lc", "-ec")), None)


def _written_by(command: list[str]) -> list[str]:
    program = program_of(command)
    operands = [word for word in command[1:] if word and not word.startswith("-")]
    if program == "sed" and any(word.startswith(("-i", "--in-place")) for word in command):
        return operands[1:]
    return operands if program == "tee" else []
