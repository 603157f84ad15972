"""An entity in this process, with a clock that tests move and no background threads."""

from datetime import UTC

from limbica import Limbica
from limbica.domain.entities import EntityName
from limbica.domain.times import DAY, HOUR, MINUTE, parse_time, to_iso
from limbica.operations.core.mind import Mind
from limbica.runtime.app import App
from limbica.settings import Settings


class Clock:
    def __init__(self, start="2026-03-02T12:00:00Z"):
        self.now = parse_time(start, UTC, "start")

    def __call__(self):
        return self.now

    def advance(self, days=0, hours=0, minutes=0):
        self.now += int(days * DAY + hours * HOUR + minutes * MINUTE)

    def ago(self, days=0, hours=0, minutes=0):
        return to_iso(self.now - int(days * DAY + hours * HOUR + minutes * MINUTE))


class Agent(Limbica):
    def __init__(self, home, entity, clock, embedder, **settings):
        name = entity and EntityName.parse(entity)
        self.app = App(Settings(home, name, **settings), clock=clock)
        if not settings.keys() & {"model", "embedder"}:
            self.app.embedder = embedder
        super().__init__(self.app)

    def call(self, name, arguments=None, /, **more):
        return self.app.call(name, (arguments or {}) | more)

    def mind(self):
        return Mind(self.app.services, self.app.entity)


def ids(result):
    return [item["id"] for item in result["items"]]
