"""What an install or uninstall will do. All is worked out before anything is changed."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from limbica.files import atomic


class PlanStep(NamedTuple):
    intent: str  # What a dry run prints.
    run: Callable[[], list[str]]  # Returns what it did.


class Plan:
    def __init__(self) -> None:
        self.steps: list[PlanStep] = []
        self.notes: list[str] = []

    def add(self, intent: str, run: Callable[[], list[str]]) -> None:
        self.steps.append(PlanStep(f"Would {intent}", run))

    def add_silently(self, action: Callable[[], None]) -> None:
        def run() -> list[str]:
            action()
            return []

        self.steps.append(PlanStep("", run))

    def write(self, path: Path, data: bytes, mode: int | None = None) -> None:
        """Give a file this content and mode, unless it has them."""
        old = atomic.read_bytes(path)
        if old is None:
            self.create(path, data, mode)
        elif old != data or (mode and os.name == "posix" and path.stat().st_mode & 0o777 != mode):
            self._change("update", "Updated", path, lambda: atomic.replace(path, data, mode))

    def create(self, path: Path, data: bytes, mode: int | None = None) -> None:
        self._change("create", "Created", path, lambda: atomic.replace(path, data, mode))

    def remove(self, path: Path) -> None:
        if os.path.lexists(path):
            self._change("remove", "Removed", path, path.unlink)

    def move(self, source: Path, target: Path) -> None:
        def run() -> None:
            import shutil

            target.parent.mkdir(exist_ok=True)
            shutil.move(source, target)

        self._change("move", "Moved", f"{source} to {target}", run)

    def carry_out(self, *, dry_run: bool) -> Iterator[str]:
        """Take the steps, yielding a line for each thing done."""
        for step in self.steps:
            yield from filter(None, [step.intent]) if dry_run else step.run()

    def _change(self, verb: str, done: str, what: object, action: Callable[[], None]) -> None:
        def run() -> list[str]:
            action()
            return [f"{done} {what}"]

        self.add(f"{verb} {what}", run)
