"""Codex as a language model.

No one setting removes its tools: they come from features, servers and the model's own entry in
its catalogue. So all three are turned off, and a trial request on loopback shows that none is left.
"""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from limbica.domain.errors import UnavailableError
from limbica.hosts.headless.program import HeadlessHost
from limbica.lazy import cached_property

_FEATURES = """
    hooks plugins apps memories goals shell_tool unified_exec view_image image_generation sleep_tool
    multi_agent multi_agent_v2 code_mode code_mode_only tool_suggest browser_use computer_use
    context_management current_time_reminder deferred_executor request_permissions_tool
    standalone_web_search token_budget
"""
_OFF = [
    *(f"features.{name}" for name in _FEATURES.split()),
    *("tools.experimental_request_user_input.enabled", "tools.update_plan.enabled"),
    *("skills.include_instructions", "cloud.skills.enabled"),
    *("include_environment_context", "include_permissions_instructions"),
]
_NO_TOOLS: dict[str, object] = {
    **dict.fromkeys(("apply_patch_tool_type", "tool_mode", "multi_agent_version")),
    "experimental_supported_tools": [],
    "supports_search_tool": False,
    "shell_type": "disabled",
}


class HeadlessCodex(HeadlessHost):
    program = "codex"
    provider_variables = ("OPENAI_BASE_URL",)
    _is_tried = False

    def _ask(self, instructions: Path, request: str) -> str:
        self._variables["CODEX_HOME"] = str(self._install.folder)
        folder, reply = instructions.parent, instructions.with_name("reply.txt")
        catalogue, servers = self._set_up
        (models := folder / "models.json").write_text(catalogue, encoding="utf-8")
        settings = [
            *(f"{name}=false" for name in _OFF),
            *("web_search=disabled", "notify=[]", f"mcp_servers={{{servers}}}"),
            f"model_catalog_json={json.dumps(str(models), ensure_ascii=False)}",
            f"model_instructions_file={json.dumps(str(instructions), ensure_ascii=False)}",
        ]
        command = ["exec", "--ephemeral", "--skip-git-repo-check", "--sandbox=read-only"]
        command += [f"--config={one}" for one in settings]
        if not self._is_tried:
            self._refuse_tools(command, folder)
            self._is_tried = True
        done = self._run([*command, "--output-last-message", str(reply), "-"], folder, request)
        if done.status or not reply.exists():
            # It echoes the request too, which no error may repeat.
            errors = [line for line in done.errors.splitlines() if line.lower().startswith("error")]
            raise self._failure(errors[-1] if errors else f"its status was {done.status}")
        return reply.read_text(encoding="utf-8", errors="replace")

    @cached_property
    def _set_up(self) -> tuple[str, str]:
        """Its catalogue of models without their tools, and the setting that stops each server."""
        models, servers = (
            self._listed(*one) for one in (("debug", "models"), ("mcp", "list", "--json"))
        )
        try:
            catalogue = {"models": [model | _NO_TOOLS for model in models["models"]]}
            names = [json.dumps(server["name"], ensure_ascii=False) for server in servers]
        except (LookupError, TypeError) as error:
            raise _unsafe() from error
        return json.dumps(catalogue), ",".join(f"{name}={{enabled=false}}" for name in names)

    def _listed(self, *arguments: str) -> Any:
        done = self._run([*arguments, "--config=features.plugins=false"], self._install.folder)
        try:
            return json.loads(done.output)
        except ValueError:
            raise self._failure(done.errors[-200:]) from None

    def _refuse_tools(self, command: list[str], folder: Path) -> None:
        with _Recorder() as recorder:
            threading.Thread(target=recorder.serve_forever, args=[0.02], daemon=True).start()
            url = f"http://127.0.0.1:{recorder.server_port}/v1"
            provider = f'{{name="trial",base_url="{url}",wire_api="responses"}}'
            trial = ["--config=model_provider=limbica_trial"]
            trial += [f"--config=model_providers.limbica_trial={provider}"]
            try:
                done = self._run([*command, *trial, "-"], folder, "Hello.")
            finally:
                recorder.shutdown()
        if not recorder.requests:
            raise self._failure(done.errors[-200:])
        if any(map(_offers_tools, recorder.requests)):
            raise _unsafe()


def _offers_tools(request: dict[str, Any]) -> bool:
    """Whether a request offers any tool. For some models they are listed among the messages."""
    return any(one.get("tools") for one in (request, *request.get("input", ())))


def _unsafe() -> UnavailableError:
    return UnavailableError(
        "This version of Codex cannot be run without tools, so it was sent nothing. Upgrade "
        "Limbica, or use LIMBICA_DISTILLER=llm."
    )


class _Recorder(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Refusal)
        self.requests: list[dict[str, Any]] = []


class _Refusal(BaseHTTPRequestHandler):
    server: _Recorder

    def do_POST(self) -> None:
        self.server.requests.append(
            json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        )
        self.send_error(400)

    def log_message(self, *arguments: object) -> None:
        pass
