"""Running a write once, however often it is retried under the same idempotency key."""

import hashlib
import json
from contextlib import AbstractContextManager, ExitStack, nullcontext
from typing import Any

from limbica.domain.errors import ConflictError, InvalidInputError, LimbicaError
from limbica.domain.records import Json
from limbica.domain.times import HOUR
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import Operation
from limbica.store import receipts
from limbica.store.database import Transaction
from limbica.store.receipts import Receipt

RECEIPT_LIFE = 24 * HOUR
# These commit step by step, so their receipt is written before they start.
_STEPWISE = frozenset({"dream"})
# Repeating these does no harm, and they must not keep the entity locked while they work.
_REPEATABLE = frozenset({"embed_pending"})


class _RepeatedError(Exception):
    def __init__(self, receipt: Receipt) -> None:
        self.receipt = receipt


class _HoldingMind(Mind):
    """A mind whose first write stays open, so that the receipt commits together with it."""

    def __init__(self, mind: Mind, key: str, until: ExitStack) -> None:
        super().__init__(mind.services, mind.name)
        self.project, self.sees_all, self.author = mind.project, mind.sees_all, mind.author
        self.held: Transaction | None = None
        self._key = key
        self._until = until

    def writing(self) -> AbstractContextManager[Transaction]:
        if self.held is None:
            self.held = self._until.enter_context(super().writing())
            if receipt := receipts.find(self.held, self._key):
                raise _RepeatedError(receipt)
        return nullcontext(self.held)


def run_once(operation: Operation, mind: Mind, arguments: Any, key: str) -> Json:
    if operation.access == "read" or operation.name in _REPEATABLE:
        return operation.run(mind, arguments)

    # With the key as its salt, the digest does not confirm a guess at a released text.
    request = _digest(key + json.dumps([operation.name, arguments], sort_keys=True))
    key = _digest(key)
    run = _run_in_steps if operation.name in _STEPWISE else _run_in_one_commit
    receipt = run(operation, mind, arguments, key, request)
    if receipt.request != request:
        raise InvalidInputError("Idempotency-Key was used for another request. Send a new key.")
    if receipt.reply is None:
        raise ConflictError(
            "A request with this Idempotency-Key has run or is running, and its reply is not to "
            "be had. It was not run again."
        )
    return receipt.reply


def is_atomic(name: str) -> bool:
    """Whether an operation is safe to send again under the same key after it was cut off."""
    return name not in _STEPWISE


def drop_old_receipts(mind: Mind) -> None:
    with mind.reading() as tx:
        if not receipts.any_before(tx, mind.now - RECEIPT_LIFE):
            return
    with mind.writing() as tx:
        receipts.remove_before(tx, mind.now - RECEIPT_LIFE)


def _run_in_one_commit(
    operation: Operation, mind: Mind, arguments: Any, key: str, request: str
) -> Receipt:
    with ExitStack() as commit:
        mind = _HoldingMind(mind, key, commit)
        with mind.reading() as tx:
            repeated = receipts.find(tx, key) is not None
        try:
            if repeated:
                # Open a write even for a repeat. Its commit waits until a standby has the first
                # call too.
                mind.writing()
            receipt = Receipt(request, operation.run(mind, arguments))
        except _RepeatedError as repeat:
            return repeat.receipt
        if mind.held:
            receipts.save(mind.held, key, receipt, mind.now)
        return receipt


def _run_in_steps(
    operation: Operation, mind: Mind, arguments: Any, key: str, request: str
) -> Receipt:
    mind.creates_entity = True
    with mind.writing() as tx:
        if receipt := receipts.find(tx, key):
            return receipt
        receipts.save(tx, key, Receipt(request, None), mind.now)
    try:
        receipt = Receipt(request, operation.run(mind, arguments))
    except LimbicaError as error:
        if error.status < 500:  # It was refused, rather than cut off.
            with mind.writing() as tx:
                receipts.remove(tx, key)
        raise
    with mind.writing() as tx:
        receipts.save(tx, key, receipt, mind.now)
    return receipt


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
