"""A workspace's OpenAI key. It is stored encrypted, and only its last characters are shown."""

import hashlib
import os
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from limbica.domain.entities import EntityName
from limbica.domain.errors import InvalidInputError, UnavailableError
from limbica.domain.records import Json
from limbica.domain.times import to_iso
from limbica.operations.admin import entities
from limbica.operations.core.mind import Services
from limbica.store import provider_keys
from limbica.store.provider_keys import SealedKey

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

_PROVIDER = "openai"
_KEY = re.compile(r"sk-[!-~]{4,500}")
_NONCE_BYTES = 12


class OpenAIKeys:
    def __init__(self, services: Services, secret: Callable[[], str], *, in_use: bool) -> None:
        self._services = services
        self._secret = secret
        self._in_use = in_use

    def describe(self, workspace: str) -> Json:
        key = self._find(workspace)
        services, member = self._services, EntityName(workspace)
        members = entities.every_entity(services, workspace)
        return {
            "provider": _PROVIDER,
            "configured": key is not None,
            "last6": key.last_six if key else None,
            "created": to_iso(key.created) if key else None,
            "in_use": self._in_use,
            "note": "New memories of this workspace are embedded with its key, if it has one."
            if self._in_use
            else "The key is used only when the server runs with LIMBICA_EMBEDDER=openai. "
            "This one embeds locally, and sends nothing to OpenAI.",
            "pending": sum(entities.describe(services, one)["pending"] for one in members),
            "problem": self._problem(lambda: services.memory_embedder(member).load()),
            "search_problem": self._problem(lambda: services.query_embedder().load()),
        }

    def check(self, workspace: str) -> Json:
        """Describe the key after trying it, so that a refusal shows at once."""
        member = EntityName(workspace)
        problem = self._problem(lambda: self._services.memory_embedder(member).embed_query("."))
        return self.describe(workspace) | {"problem": problem}

    def save(self, workspace: str, key: str) -> Json:
        key = key.strip()
        if not _KEY.fullmatch(key):
            raise InvalidInputError("api_key must be a whole OpenAI key, which starts with sk-.")
        nonce = os.urandom(_NONCE_BYTES)
        # Sealed to its workspace, so a row that is copied to another does not open.
        sealed = nonce + self._cipher().encrypt(nonce, key.encode(), workspace.encode())
        with self._services.database.write() as tx:
            stored = SealedKey(sealed, key[-6:], self._services.clock())
            provider_keys.save(tx, workspace, _PROVIDER, stored)
        return self.describe(workspace)

    def remove(self, workspace: str) -> Json:
        with self._services.database.write() as tx:
            provider_keys.remove(tx, workspace, _PROVIDER)
        return self.describe(workspace)

    def reveal(self, workspace: str) -> str | None:
        key = self._find(workspace)
        if key is None:
            return None
        from cryptography.exceptions import InvalidTag

        nonce, sealed = key.sealed[:_NONCE_BYTES], key.sealed[_NONCE_BYTES:]
        try:
            return self._cipher().decrypt(nonce, sealed, workspace.encode()).decode()
        except InvalidTag:
            raise UnavailableError(
                f"The OpenAI key of the workspace {workspace} was saved under another "
                "LIMBICA_SECRET_KEY. Give every server the same one, or save the key again."
            ) from None

    def _problem(self, attempt: Callable[[], object]) -> str | None:
        try:
            if self._in_use:
                attempt()
        except UnavailableError as error:
            return str(error)
        return None

    def _find(self, workspace: str) -> SealedKey | None:
        with self._services.database.read() as tx:
            return provider_keys.find(tx, workspace, _PROVIDER)

    def _cipher(self) -> "AESGCM":
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        return AESGCM(hashlib.sha256(self._secret().encode()).digest())
