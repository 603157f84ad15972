"""What the user picked or typed when the agent asked with a tool."""

from collections.abc import Iterable, Iterator

from limbica.ingest.readers.messages import ASSISTANT, USER, json_object
from limbica.ingest.readers.wrappers import spoken_text


def exchanges(pairs: Iterable[tuple[object, object]]) -> Iterator[tuple[str, str, str]]:
    """A name, a role and a text for each question that was answered, and for its answer.

    They are two messages, as the question is not the user's words.
    """
    for number, (question, answer) in enumerate(pairs):
        picked = answer if isinstance(answer, list) else [answer]
        if said := spoken_text(", ".join(one for one in picked if isinstance(one, str))):
            if asked := spoken_text(question):
                yield f"question{number}", ASSISTANT, asked
            yield f"answer{number}", USER, said


def questions_in(arguments: object) -> list[dict[str, object]]:
    """The hosts' tools all take a list of them, each with its text as `question`."""
    questions = json_object(arguments).get("questions")
    return list(map(json_object, questions)) if isinstance(questions, list) else []
