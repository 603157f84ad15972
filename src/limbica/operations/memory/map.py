"""The portal's map."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, cast

from limbica.domain.choices import MemoryType
from limbica.domain.filters import Filters
from limbica.domain.records import SEARCHABLE_TYPES, Memory
from limbica.operations.core.arguments import Flag
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import NumberRule
from limbica.operations.memory.search import stored_vectors
from limbica.store import memories, overview
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.retrieval.map.map_layout import MapLayout
    from limbica.types import MapIsland, MapNode, MemoryMap

_MAPPED = Filters((*SEARCHABLE_TYPES, "trace"))
_NODES = 12_000
_LABEL = 90


@operation("read", "internal", uses_model=True)
def get_map(
    mind: Mind,
    limit: Annotated[int, NumberRule(1, 50_000, whole=True)] = _NODES,
    rearrange: Flag = False,
) -> "MemoryMap":
    """The newest memories, placed by meaning, and their links as pairs of places in `nodes`.
    Memories keep their places from call to call, unless told to `rearrange`."""
    with mind.reading() as tx:
        shown, total = memories.newest(tx, _MAPPED, limit), memories.count(tx, _MAPPED)
        links = overview.links_from(tx, min(memory.seq for memory in shown)) if shown else []
        model = mind.embedder.name
        layout = _kept_layout(mind.entity_id, model, tuple(tx.scope.hidden))
    places = {memory.seq: place for place, memory in enumerate(shown)}
    joined = {(places[a], places[b]) for a, b, _ in links if a in places and b in places}
    nodes, islands = _placed(mind, shown, layout, rearrange) if shown else ([], [])
    return {"nodes": nodes, "links": sorted(map(list, joined)), "islands": islands, "total": total}


@lru_cache(maxsize=16)
def _kept_layout(entity_id: int, model: str, hidden_projects: tuple[str, ...]) -> "MapLayout":
    from limbica.retrieval.map.map_layout import MapLayout  # Loads numpy.

    return MapLayout()


def _placed(
    mind: Mind, shown: list[Memory], layout: "MapLayout", rearrange: bool
) -> tuple[list["MapNode"], list["MapIsland"]]:
    from limbica.retrieval.map.islands import name_islands

    seqs = [memory.seq for memory in shown]
    vectors = stored_vectors(mind, seqs)
    positions, islands = layout.place(seqs, vectors, afresh=rearrange)
    texts = [one_line(memory.headline[: 2 * _LABEL], _LABEL) for memory in shown]
    names = name_islands([[texts[place] for place in island.members] for island in islands])
    nodes: list[MapNode] = [
        {
            "id": m.id,
            "type": cast(MemoryType, m.type),
            "project": m.project,
            "text": text,
            "x": round(x, 2),
            "y": round(y, 2),
        }
        for m, text, (x, y) in zip(shown, texts, positions.tolist(), strict=True)
    ]
    return nodes, [
        {
            "name": name if seqs[island.members[0]] in vectors else "unsorted",
            "x": island.x,
            "y": island.y,
            "radius": island.radius,
        }
        for name, island in zip(names, islands, strict=True)
    ]
