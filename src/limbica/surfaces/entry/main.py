"""Where `limbica` starts. The guard runs before every call of a tool, so it comes first."""

import os
import sys


def main() -> None:
    if sys.argv[1:] == ["hook", "before-tool"]:
        from limbica.surfaces.entry.hook_input import leave_if_nothing_is_guarded

        if not (home := os.environ.get("LIMBICA_HOME", "").strip()):
            from limbica.settings import default_home

            home = default_home()
        leave_if_nothing_is_guarded(os.path.expanduser(home), os.environ.get("LIMBICA_INSTALL"))
    from limbica.surfaces.entry.commands import run

    run()
