"""Whether the chosen distillers answer."""

from collections.abc import Iterator

from limbica.domain.errors import LimbicaError
from limbica.domain.times import local_time
from limbica.jobs import distilling
from limbica.operations.learning.distiller_requests import get_distiller_status
from limbica.runtime.app import App
from limbica.surfaces.cli.doctor.findings import Finding


def check(app: App) -> Iterator[Finding]:
    try:
        if not (chosen := distilling.chosen(app.settings, app.environment)):
            return
        status = app.caller()(get_distiller_status)
    except LimbicaError as error:
        yield Finding("distiller", "problem", str(error))
        return
    failures = {one["source"]: one for one in status["failures"]}
    use = (
        f"{status['sent_today']:,} of {app.settings.distill_day_cap:,} characters were sent today."
    )
    for distiller in chosen:
        if failure := failures.get(distiller.source):
            wait = f"It waits until {local_time(failure['retry'])}; `limbica distill` tries now."
            yield Finding("distiller", "problem", f"{failure['error']} {wait}")
        else:
            yield Finding("distiller", "ok", f"{distiller.title} writes notes. {use}")
