"""What the OpenClaw skill's scripts run. They start often, so they do without click."""

from collections.abc import Sequence
from importlib import import_module

from limbica.hosts.install.records import Install
from limbica.hosts.openclaw.skill import SCRIPTS
from limbica.runtime.app import App
from limbica.surfaces.skill.script import Script, read_arguments, usage

_TRANSCRIPT_SCRIPTS = ("preprocess-emotions", "encode-pipeline", "update-watermark")


def run(name: str, install: Install, flags: dict[str, str], arguments: Sequence[str]) -> None:
    options, words = read_arguments(name, arguments)
    if "help" in options:
        print(f"{SCRIPTS[name][1]}\n{usage(name)}")
        return
    assert install.agent_folder
    module = import_module(f"{__name__}.{'transcripts' if name in _TRANSCRIPT_SCRIPTS else 'mood'}")
    with App.configured(flags) as app:
        script = Script(name, app, install, install.agent_folder, options, words)
        getattr(module, name.replace("-", "_"))(script)
