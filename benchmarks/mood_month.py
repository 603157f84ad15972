"""Live through a made-up month of mostly good days and a bad one, and plot the mood.

python -m benchmarks.mood_month docs/images/mood-month.png
"""

import random
import sys
import tempfile
from datetime import UTC
from pathlib import Path

from matplotlib.figure import Figure

from limbica.domain.mood.dynamics import BASELINE
from limbica.domain.times import DAY, HOUR, parse_time, to_iso
from limbica.runtime.app import App
from limbica.settings import Settings

START = parse_time("2026-03-02", UTC, "start")  # A Monday.
DAYS, BAD_DAY, LAST_WORKING_DAY = 31, 16, 25
POINTS_A_DAY = 48
GOOD = ["joy", "pride", "curiosity", "gratitude", "satisfaction", "calm", "worry", "frustration"]
BAD = ["frustration", "worry", "betrayal", "shame", "anger", "sadness"]


def feelings():
    """Three to five on each working day, a quarter of them unpleasant, and none at weekends."""
    dice = random.Random(0)
    for day in range(LAST_WORKING_DAY + 1):
        count = dice.randint(3, 5) if day % 7 < 5 else 0
        labels, least = (BAD, 0.7) if day == BAD_DAY else (dice.choices(GOOD, k=count), 0.4)
        for label in labels:
            at = START + day * DAY + int(dice.uniform(9, 18) * HOUR)
            intensity = round(dice.uniform(least, 0.9), 1)
            yield {"label": label, "intensity": intensity, "date": to_iso(at)}


def live():
    with tempfile.TemporaryDirectory() as home:
        end = START + DAYS * DAY
        with App(Settings(Path(home)), clock=lambda: end, notify=lambda notice: None) as app:
            for feeling in feelings():
                app.call("feel", feeling)
            arguments = {"days": DAYS, "points": DAYS * POINTS_A_DAY + 1}
            return app.call("get_mood_history", arguments)["series"]


def plot(series, path):
    figure = Figure(figsize=(9, 4.6), layout="constrained")
    upper, lower = figure.subplots(2, sharex=True, height_ratios=(3, 2))
    days = [point / POINTS_A_DAY for point in range(len(series["valence"]))]
    for axes, name, colour in [
        (upper, "valence", "#2a6fbb"),
        (lower, "arousal", "#d9822b"),
        (lower, "trust", "#3a9a6b"),
    ]:
        axes.plot(days, series[name], color=colour, linewidth=1.4, label=name)
        axes.axhline(BASELINE[name], color=colour, linewidth=0.7, linestyle=":")
    for axes, low in ((upper, -1), (lower, 0)):
        axes.axvspan(BAD_DAY, BAD_DAY + 1, color="#c0392b", alpha=0.1, linewidth=0)
        axes.set(xlim=(0, DAYS), ylim=(low, 1))
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(loc="lower left", frameon=False, ncols=2)
    upper.text(BAD_DAY + 0.5, 0.85, "the bad day", ha="center", color="#c0392b")
    lower.set_xlabel("day (dotted: baseline)")
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    month = live()
    plot(month, sys.argv[1])
    for dimension, values in month.items():
        print(f"{dimension:22}{min(values):+.2f} to {max(values):+.2f}, ends at {values[-1]:+.2f}")
