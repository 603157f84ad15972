"""What is going badly in one conversation, and how much a further failure or a fix is felt."""

from limbica.domain.records import Json
from limbica.domain.times import HOUR

# The intensity of a second failure of one thing, of a third, and so on. A first is ordinary work.
_SETBACKS = (0.1, 0.15, 0.22, 0.3, 0.4, 0.45, 0.5)
_MOST_FELT = 12  # A loop that fails a hundred times is no worse than one that fails a dozen.
_REMEMBERED = 12 * HOUR
_MOST_SUBJECTS = 50
_LEAST_RELIEF, _MOST_RELIEF = 0.15, 0.35


class Struggle:
    """A subject is a digest of a command or of an error, so the state quotes neither."""

    def __init__(self, state: Json) -> None:
        self._strain: float = state.get("strain", 0.0)  # The intensity that no fix has eased yet.
        self._at: int = state.get("at", 0)
        self._reported: str | None = state.get("reported")  # The user's last error.
        # Of each subject: its failures in a row, their intensity together, and the last one's time.
        self._subjects: dict[str, list[float]] = state.get("subjects", {})

    @property
    def state(self) -> Json:
        subjects = dict(list(self._subjects.items())[-_MOST_SUBJECTS:])
        kept = {"strain": self._strain, "reported": self._reported, "subjects": subjects}
        return kept | {"at": self._at} if any(kept.values()) else {}

    def suffer(self, at: int, intensity: float) -> None:
        self._advance(at)
        self._strain += intensity

    def fail(self, at: int, subject: str | None, *, by_user: bool) -> tuple[int, float]:
        """Returns the failures in a row, and this one's intensity. With no subject, it is the
        error that the user last reported."""
        self._advance(at)
        subject = subject or self._reported or "reported"
        self._reported = subject if by_user else self._reported
        before, felt, _ = self._subjects.pop(subject, (0, 0.0, 0))
        count = int(before) + 1
        intensity = _SETBACKS[min(count - 2, len(_SETBACKS) - 1)] if 1 < count <= _MOST_FELT else 0
        self._subjects[subject] = [count, felt + intensity, at]
        self._strain += intensity
        return count, intensity

    def succeed(self, at: int, subject: str) -> tuple[float, float]:
        """Returns the relief's intensity, and the share of the strain that it eases."""
        self._advance(at)
        if subject not in self._subjects or at < self._subjects[subject][2]:
            return 0.0, 0.0
        return self._ease(self._subjects.pop(subject)[1])

    def confirm(self, at: int) -> tuple[float, float]:
        """The user says that it works, which ends all of it."""
        self._advance(at)
        self._subjects, self._reported = {}, None
        return self._ease(self._strain)

    def _ease(self, amount: float) -> tuple[float, float]:
        if amount <= 0 or self._strain <= 0:
            return 0.0, 0.0
        share = min(amount / self._strain, 1.0)
        self._strain = max(self._strain - amount, 0.0)
        return round(min(_LEAST_RELIEF + amount / 5, _MOST_RELIEF), 2), round(share, 2)

    def _advance(self, at: int) -> None:
        if at - self._at > _REMEMBERED:
            self._strain, self._subjects, self._reported = 0.0, {}, None
        self._at = max(at, self._at)
