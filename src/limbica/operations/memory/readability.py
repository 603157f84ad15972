"""Which embedding model is in use, and how much of what is stored it reads well."""

from typing import TYPE_CHECKING

from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.store import embedding_queue, passages

if TYPE_CHECKING:
    from limbica.types import ModelReport

_SAMPLED = 2_000


@operation("read", "internal")
def get_model(mind: Mind) -> "ModelReport":
    """Name the embedding model, and count the latest notes and messages that are not in English."""
    from limbica.language.relations import Wording
    from limbica.models.fit import model_of
    from limbica.models.names import HUB_NAMES

    model = model_of(mind.embedder.name)
    with mind.reading() as tx:
        texts, pending = passages.latest_words(tx, _SAMPLED), embedding_queue.pending(tx)
    short_name = next((name for name, known in HUB_NAMES.items() if known == model), None)
    foreign = sum(Wording(text).is_foreign for text in texts)
    return {
        "model": model,
        "name": short_name,
        "sampled": len(texts),
        "not_english": foreign,
        "unreadable": foreign if short_name == "english" else 0,
        "pending": pending,
    }
