"""One dream in progress: its lease, and what it has found so far."""

import os
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from limbica.domain.errors import ConflictError, LimbicaError
from limbica.domain.records import Json
from limbica.domain.times import SECOND
from limbica.operations.core.mind import Mind
from limbica.store import entities, leases
from limbica.store.database import Transaction

_LEASE_NAME = "dream"
_LEASE = 12 * SECOND  # How long a killed dream holds up the next one.
_RENEW_SECONDS = 3
_PAIRS_KEPT = 50
_SO_FAR = "dream_so_far"
_COUNTED = ("embedded", "links_made", "tagged", "faded")


class DreamRun:
    def __init__(self, mind: Mind) -> None:
        self.mind = mind
        self.counts: Counter[str] = Counter()
        self.wisdom: dict[str, bool] = {}  # By id: whether this dream made it.
        self.duplicates: list[list[str]] = []
        self.contradictions: list[list[str]] = []
        self.problems: list[str] = []
        self._holder = os.urandom(8).hex()

    def begin(self) -> bool:
        """Take the lease, unless another dream has it, and go on from one that was cut off."""
        with self.mind.writing() as tx:
            if not self._renew(tx):
                return False
            if earlier := entities.get_state(tx, _SO_FAR):
                self.counts.update({name: earlier[name] for name in _COUNTED})
                self.wisdom = dict.fromkeys(earlier["strengthened_wisdom"], False)
                self.wisdom |= dict.fromkeys(earlier["new_wisdom"], True)
                self.duplicates = earlier["duplicates"]
                self.contradictions = earlier["contradictions"]
            return True

    def keep_findings(self, tx: Transaction) -> None:
        """For the report of a dream that takes several slices. Problems are met again."""
        entities.set_state(tx, _SO_FAR, self.findings() | {"problems": []})

    def drop_findings(self, tx: Transaction) -> None:
        entities.set_state(tx, _SO_FAR, None)

    @contextmanager
    def lasting(self) -> Iterator[None]:
        """Keep the lease through slow steps, and give it up at the end."""
        ended = threading.Event()

        def keep() -> None:
            while not ended.wait(_RENEW_SECONDS):
                with suppress(LimbicaError), self.mind.writing() as tx:
                    if not ended.is_set():
                        self._renew(tx)

        threading.Thread(target=keep, name="dream lease", daemon=True).start()
        try:
            yield
        finally:
            ended.set()
            with self.mind.writing() as tx:
                leases.give_up(tx, _LEASE_NAME, self._holder)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """A transaction that commits only while this dream still has the lease."""
        with self.mind.writing() as tx:
            if not self._renew(tx):
                raise ConflictError("This dream stalled, and another process has taken it over.")
            yield tx

    def findings(self) -> Json:
        return {
            **{name: self.counts[name] for name in _COUNTED},
            "new_wisdom": [one for one, is_new in self.wisdom.items() if is_new],
            "strengthened_wisdom": [one for one, is_new in self.wisdom.items() if not is_new],
            "duplicates": self.duplicates[-_PAIRS_KEPT:],
            "contradictions": self.contradictions[-_PAIRS_KEPT:],
            "problems": self.problems,
        }

    def _renew(self, tx: Transaction) -> bool:
        return leases.take(tx, _LEASE_NAME, self._holder, self.mind.services.clock(), _LEASE)
