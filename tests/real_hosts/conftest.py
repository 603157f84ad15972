"""The real hosts, each in a scratch home, with a mock model and no network but loopback."""

import json
import os
import socket
import subprocess
from pathlib import Path

import pytest

from tests.real_hosts.mock_model import mock_model
from tests.support.users import User

RESIDENT = {"LIMBICA_RESIDENT": "1"}


class Host(User):
    """A user of one host. `turn` runs it once, and returns the requests that its model got."""

    name = program = ""
    shell = ()  # Its shell tool, that tool's argument, and the options that allow it.

    def __init__(self, folder, data_folder, tools, model):
        super().__init__(folder, data_folder)
        self.model = model
        path = f"{tools}/node/bin:{tools}/node_modules/.bin:/usr/bin:/bin"
        self.env = {"PATH": path, "DO_NOT_TRACK": "1", "HF_HOME": os.environ["HF_HOME"]}
        self.env |= RESIDENT | self.set_up()

    def set_up(self):
        """Point the host at the mock, and return the variables that it needs."""
        raise NotImplementedError

    def install(self, *options):
        return self.limbica("install", self.name, *options)

    def cli(self, *arguments, **options):
        return self.run(self.program, *arguments, env=self.env, **options)

    def turn(self, prompt, *options, cwd=None, tool=None, **arguments):
        """With `tool`, the model calls that tool of ours with `arguments` before it answers."""
        self.model.requests.clear()
        self.model.tool_calls[:] = [self.tool_call(tool, arguments)] if tool else []
        return self._requests(prompt, options, cwd)

    def turn_that_runs(self, *commands, cwd=None):
        """A turn in which the model runs these shell commands, one after the other."""
        name, argument, options = self.shell
        described = {"description": "Run it"} if name == "bash" else {}
        calls = [{"name": name, "arguments": {argument: one} | described} for one in commands]
        return self.turn_that_calls(calls, *options, cwd=cwd)

    def turn_that_calls(self, calls, *options, cwd=None):
        self.model.requests.clear()
        self.model.tool_calls[:] = calls
        return self._requests("Carry on.", options, cwd)

    def _requests(self, prompt, options, cwd):
        self.cli(*self.turn_arguments(prompt), *options, cwd=cwd or self.home)
        # Without tools, a request only asks for the session's title.
        return [request for request in self.model.requests if request.get("tools")]


class OpenClaw(Host):
    name = program = "openclaw"
    shell = ("exec", "command", [])

    def set_up(self):
        model = {"id": "m", "name": "m", "contextWindow": 200_000, "maxTokens": 4096}
        provider = {"baseUrl": f"{self.model.url}/v1", "apiKey": "x", "api": "openai-completions"}
        self.config = {
            "update": {"checkOnStart": False},
            "telemetry": {"enabled": False},
            "discovery": {"mdns": {"mode": "off"}},
            "browser": {"enabled": False},
            "gateway": {"mode": "local", "bind": "loopback"},
            "models": {
                "catalogRefresh": {"enabled": False},
                "providers": {"mock": provider | {"models": [model]}},
            },
            "agents": {"defaults": {"model": {"primary": "mock/m"}}},
        }
        self.write(".openclaw/openclaw.json", self.config)
        switches = ("NO_AUTO_UPDATE", "DISABLE_BONJOUR", "OFFLINE", "SKIP_CHANNELS")
        return {f"OPENCLAW_{switch}": "1" for switch in switches}

    def turn_arguments(self, prompt):
        return ["agent", "--local", "--agent", "main", "--message", prompt, "--json"]

    def tool_call(self, tool, arguments):
        return {"name": "tool_call", "arguments": {"id": f"limbica__{tool}", "args": arguments}}


class ClaudeCode(Host):
    name, program = "claude-code", "claude"
    shell = ("Bash", "command", ["--allowedTools=Bash"])

    def set_up(self):
        return {
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": "x",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        }

    def turn_arguments(self, prompt):
        return [
            "--print",
            prompt,
            "--allowedTools=mcp__limbica__add_moment,mcp__limbica__get_image",
        ]

    def tool_call(self, tool, arguments):
        return {"name": f"mcp__limbica__{tool}", "arguments": arguments}


class Codex(Host):
    name = program = "codex"
    shell = ("exec_command", "cmd", [])

    def set_up(self):
        self.write(
            ".codex/config.toml",
            'model = "m"\nmodel_provider = "mock"\ncheck_for_update_on_startup = false\n'
            "[analytics]\nenabled = false\n\n"
            f'[model_providers.mock]\nname = "mock"\nbase_url = "{self.model.url}/v1"\n'
            'wire_api = "responses"\n',
        )
        return {}

    def install(self, *options):
        """Install, and then trust the hooks, as its user does with /hooks."""
        done = super().install(*options)
        self.trust_hooks()
        return done

    def trust_hooks(self):
        hooks = self.ask("hooks/list", cwds=[str(self.home)])["data"][0]["hooks"]
        trust = {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in hooks}
        self.ask("config/value/write", keyPath="hooks.state", value=trust, mergeStrategy="upsert")

    def ask(self, method, until=None, first=(), **params):
        client = {"clientInfo": {"name": "test", "version": "1"}}
        client["capabilities"] = {"experimentalApi": True}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        env = self.env | {"HOME": str(self.home)}
        with subprocess.Popen(["codex", "app-server"], env=env, cwd=self.home, **pipes) as server:
            for number, (name, given) in enumerate(
                [("initialize", client), *first, (method, params)]
            ):
                request = {"id": number, "method": name, "params": given}
                print(json.dumps(request), file=server.stdin, flush=True)
                answer = next(m for m in map(json.loads, server.stdout) if m.get("id") == number)
            if until:
                next(m for m in map(json.loads, server.stdout) if m.get("method") == until)
        assert "result" in answer, answer
        return answer["result"]

    def turn_arguments(self, prompt):
        return ["exec", "--skip-git-repo-check", prompt]

    def tool_call(self, tool, arguments):
        return {"namespace": "mcp__limbica", "name": tool, "arguments": arguments}


class Gemini(Host):
    name = program = "gemini"
    shell = ("run_shell_command", "command", ["--allowed-tools=run_shell_command"])

    def set_up(self):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        }
        self.write(".gemini/settings.json", settings)
        return {
            "GEMINI_API_KEY": "x",
            "GOOGLE_GEMINI_BASE_URL": self.model.url,
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
        }

    def turn_arguments(self, prompt):
        return ["--model", "gemini-2.5-flash", "--prompt", prompt]

    def tool_call(self, tool, arguments):
        return {"name": f"mcp_limbica_{tool}", "arguments": arguments}


class OpenCode(Host):
    name = program = "opencode"
    shell = ("bash", "command", [])

    def set_up(self):
        options = {"baseURL": f"{self.model.url}/v1", "apiKey": "x"}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"m": {}}}
        config = {"model": "mock/m", "provider": {"mock": provider}}
        self.write(".config/opencode/opencode.json", config)
        switches = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS")
        return {f"OPENCODE_DISABLE_{s}": "1" for s in switches} | {"npm_config_offline": "true"}

    def turn_arguments(self, prompt):
        return ["run", prompt]

    def tool_call(self, tool, arguments):
        return {"name": f"limbica_{tool}", "arguments": arguments}


class Copilot(Host):
    name = program = "copilot"
    shell = ("bash", "command", ["--allow-tool=shell", "--allow-all-paths"])

    def set_up(self):
        return {
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": f"{self.model.url}/v1",
            "COPILOT_MODEL": "gpt-4.1",
        }

    def turn_arguments(self, prompt):
        return ["--prompt", prompt, "--allow-tool=limbica(add_moment)"]

    def tool_call(self, tool, arguments):
        return {"name": f"limbica-{tool}", "arguments": arguments}


@pytest.fixture(scope="session")
def host_tools():
    if [name for _, name in socket.if_nameindex()] != ["lo"] or "HOST_TOOLS" not in os.environ:
        pytest.fail("Run `make test-hosts`: real hosts start only where there is no network.")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    return Path(os.environ["HOST_TOOLS"])


HOSTS = {kind.name: kind for kind in (OpenClaw, ClaudeCode, Codex, Gemini, OpenCode, Copilot)}


@pytest.fixture
def open_host(tmp_path, home, host_tools):
    """Hosts of one user, who share a store and its resident process."""
    with mock_model() as model:
        yield lambda name: HOSTS[name](tmp_path / "user", home, host_tools, model)
    User(tmp_path / "user", home).limbica("stop", env=RESIDENT)


@pytest.fixture(params=HOSTS)
def host(request, open_host):
    return open_host(request.param)
