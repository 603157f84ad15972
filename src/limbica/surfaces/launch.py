"""Where the launcher enters: `HOME INSTALL ARGUMENTS...`. Installed launchers name this module."""

import sys


def main() -> None:
    if sys.argv[3:] == ["hook", "before-tool"]:  # Before any import: it runs for every call.
        from limbica.surfaces.entry.hook_input import leave_if_nothing_is_guarded

        leave_if_nothing_is_guarded(sys.argv[1], sys.argv[2])
    from limbica.surfaces.launched import run_launched

    run_launched()
