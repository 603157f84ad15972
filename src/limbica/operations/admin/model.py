"""Changing the embedding model of a whole store."""

from limbica.domain.entities import EntityName
from limbica.domain.errors import InvalidInputError
from limbica.models.fit import vector_tag
from limbica.models.names import HUB_NAMES
from limbica.operations.core.mind import Services
from limbica.operations.memory.embedding import queue_for_model
from limbica.store import chosen_model, entities, servers


def change_model(services: Services, model: str) -> list[EntityName]:
    """Choose it, and queue every entity's memories. If this is cut short after the choice, the
    next search in each entity queues the rest."""
    tag = vector_tag(model)
    with services.database.write() as tx:
        # A server that follows the store's choice changes with it. Any other would refuse ours.
        standing = servers.standing_model(tx, services.clock())
        if standing and standing not in map(vector_tag, HUB_NAMES.values()):
            raise InvalidInputError(
                f"A server that runs on this store embeds with {standing}. Stop it, or start it "
                "without LIMBICA_EMBEDDER and LIMBICA_MODEL."
            )
        chosen_model.put(tx, model)
        if standing:
            servers.change_model(tx, standing, tag)
        every = entities.every(tx)
    for entity in every:
        with services.database.write(entity.id) as tx:
            queue_for_model(tx, tag)
    return [entity.name for entity in every]
