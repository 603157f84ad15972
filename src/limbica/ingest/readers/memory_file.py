"""Limbica's own format: one memory as Markdown, with its labels and links in front matter."""

import base64
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from limbica.domain import limits, portable
from limbica.domain.errors import InvalidInputError, LimbicaError
from limbica.domain.records import Json
from limbica.files import front_matter
from limbica.files.text import as_text, open_text
from limbica.ingest.readers.messages import Reading
from limbica.operations.intake.export_rules import check_exported
from limbica.text import one_line

_LABELS = ("id", "type", "date", "project", "person", "tags")
_LINKS = ("sources", "related")
_PART_MESSAGES, _PART_CHARACTERS = 2_000, 300_000
_NAME_BYTES = 60

_OURS = re.compile(r"---[ \t]*\n(?:(?!---).*\n){0,40}?limbica: +['\"]?\d")
_MARK = "<!-- limbica-message "
_MESSAGE = re.compile(rf"^{_MARK}(.*) -->\n(?:.+\n)*\n", re.MULTILINE)
# A line of text that looks like a mark gains a backslash, and loses it when it is read.
_LIKE_A_MARK = re.compile(rf"^(?=\\*{_MARK})", re.MULTILINE)
_ESCAPED = re.compile(rf"^\\(?=\\*{_MARK})", re.MULTILINE)
_LINKED_ID = re.compile(r"[a-z]{3}_[0-9a-f]+(?=(?:[|#][^\]]*)?\]\]$)")


class Exported(NamedTuple):
    """A memory, or a part of a long conversation, as `import_exported` takes it."""

    item: Json


def stem_of(record: Json) -> str:
    """A file's name. It has only letters, digits and dashes, so any system or link can hold it."""
    fields = record["fields"]
    text = fields.get("name") or fields[portable.headline_field(record["type"])] or ""
    words = "-".join(re.findall(r"[^\W_]+", text[:200].lower())).encode()
    slug = words[:_NAME_BYTES].decode(errors="ignore")
    slug = slug.rpartition("-")[0] or slug if len(words) > _NAME_BYTES else slug
    return "-".join(filter(None, [record["date"][:10], slug, record["id"]]))


def render(
    record: Json, stems: dict[str, str], messages: list[Json], when: Callable[[str], str]
) -> str:
    """`stems` has the file of each exported memory by id, and `when` words a time."""
    fields = dict(record["fields"])
    if record["type"] == "conversation":
        body = "".join(_render_message(message, when) for message in messages)
    else:
        body = fields.pop(portable.headline_field(record["type"])) + "\n"
    values = {"limbica": int(portable.FORMAT)} | {name: record[name] for name in _LABELS} | fields
    if record["superseded_by"] in stems:
        values["superseded_by"] = f"[[{stems[record['superseded_by']]}]]"
    for name in _LINKS:
        values[name] = [f"[[{stems[other]}]]" for other in record[name] if other in stems]
    if record["has_image"]:
        values["image"] = f"{stems[record['id']]}.webp"
        body += f"\n![[{values['image']}]]\n"
    return front_matter.join(_given(values | {"origin": record["origin"]}), body)


def recognises(path: Path) -> bool:
    if path.suffix.lower() != ".md":
        return False
    with open_text(path) as file:
        return _OURS.match(file.read(2**14)) is not None


def read(reading: Reading) -> Iterator[Exported]:
    try:
        parts = list(_parts(_parse(reading.path)))
        for part in parts:
            check_exported(part)
    except (ValueError, LimbicaError, RecursionError) as error:
        cause = str(error).rstrip(".")
        raise InvalidInputError(f"{reading.path}: {cause}. Mend it and import it again.") from error
    return map(Exported, parts)


def _given(values: Json) -> Json:
    return {
        name: _given(value) if isinstance(value, dict) else value
        for name, value in values.items()
        if value is not None and value is not False and value != []
    }


def _render_message(message: Json, when: Callable[[str], str]) -> str:
    """The comment holds the facts. The heading and the actions only show them to a person."""
    facts = {name: value for name, value in message.items() if name != "text"}
    hidden = json.dumps(facts, ensure_ascii=False).replace(">", "\\u003e")
    name = one_line(message.get("speaker") or message["role"].title())
    lines = [f"{_MARK}{hidden} -->", f"## {name} · {when(message['date'])}"]
    for action in message.get("actions", ()):
        lines.append(f"- {action['kind']}: `{one_line(action['text'], 200).replace('`', '′')}`")
    return "\n".join([*lines, "", _LIKE_A_MARK.sub(r"\\", message["text"]), "", ""])


def _parse(path: Path) -> Json:
    with path.open("rb") as binary, as_text(binary, newline="") as file:
        text = file.read()
    # A text may hold any line ending, so they are changed only if the whole file's were.
    if (ending := re.search(r"\r\n?|\n", text)) and ending[0] != "\n":
        text = text.replace(ending[0], "\n")
    header, body = front_matter.split(text)
    values = {name: value for name, value in front_matter.parse(header).items() if value != ""}
    if values.get("limbica") != portable.FORMAT:
        raise ValueError("a newer Limbica wrote it, or its front matter is cut short")
    kind = str(values.get("type"))
    if kind not in portable.FIELDS:
        raise ValueError(f"type must be one of {', '.join(portable.FIELDS)}")
    names = [*portable.FIELDS[kind], *portable.EXTRAS, *portable.DERIVED]
    item: Json = {name: values.get(name) for name in (*_LABELS, "origin")}
    item["fields"] = {name: values[name] for name in names if name in values}
    item["superseded_by"] = next(iter(_ids(values.get("superseded_by"))), None)
    item |= {name: _ids(values.get(name))[: limits.LIST_ITEMS] for name in _LINKS}
    if "image" in values:
        body = body.removesuffix(f"\n![[{values['image']}]]\n")
        item["image"] = _image(path.with_name(Path(str(values["image"])).name))
    if kind == "conversation":
        item["messages"] = _messages(body)
    else:
        item["fields"][portable.headline_field(kind)] = body.removesuffix("\n")
    return item


def _ids(links: object) -> list[str]:
    found = (_LINKED_ID.search(str(one)) for one in (links if isinstance(links, list) else [links]))
    return [match[0] for match in found if match]


def _image(path: Path) -> str:
    if path.is_symlink() or not path.is_file() or path.stat().st_size > limits.IMAGE_BYTES:
        raise ValueError(f"its image {path.name} is missing or too large")
    return base64.b64encode(path.read_bytes()).decode()


def _messages(body: str) -> list[Json]:
    before, *parts = _MESSAGE.split(body)
    if before.strip():
        raise ValueError("it has text above its first message")
    messages = []
    for facts, text in zip(parts[::2], parts[1::2], strict=True):
        if not isinstance(message := json.loads(facts), dict):
            raise ValueError("the comment above a message is damaged")
        said = _ESCAPED.sub("", text.removesuffix("\n").removesuffix("\n"))
        messages.append(message | {"text": said})
    return messages


def _parts(item: Json) -> Iterator[Json]:
    """A long conversation in pieces that each fit a request."""
    messages = item.get("messages", [])
    start = characters = 0
    for place, message in enumerate(messages):
        if place - start >= _PART_MESSAGES or characters >= _PART_CHARACTERS:
            yield item | {"messages": messages[start:place], "messages_before": start}
            start, characters = place, 0
        characters += len(message["text"])
    yield item | {"messages": messages[start:], "messages_before": start} if messages else item
