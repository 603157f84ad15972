"""The built wheel, installed outside the checkout."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def install_wheel(folder):
    """Returns the variables that make `python -m limbica` run the installed copy."""

    def pip(*arguments):
        command = [
            sys.executable,
            "-m",
            "pip",
            *map(str, arguments),
            "--no-deps",
            "--no-index",
            "-q",
        ]
        subprocess.run(command, check=True)

    pip("wheel", ROOT, "--no-build-isolation", "--wheel-dir", folder)
    pip("install", *folder.glob("limbica-*.whl"), "--target", folder / "site")
    return {"PYTHONPATH": str(folder / "site")}
