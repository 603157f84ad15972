import pytest

from limbica import guard_files
from limbica.domain.guards import is_broken
from limbica.domain.sessions.shell import CommandLine, parse
from limbica.language.bans import Ban

# Each ban, with lines that break it and lines that do not.
COMMANDS = {
    "npm": (
        [
            "cd web && CI=1 npm ci",
            "sudo -u ann /usr/bin/npm i",
            "echo $(npm root)",
            "bash -lc 'make; npm test'",
            "for d in a b; do (cd $d; timeout 60 npm ci); done",
        ],
        [
            'git commit -m "drop npm"',
            "pnpm i",
            "which npm",
            "command -v npm",
            "npm --version",
            "cat > notes <<'EOF'\nnpm ci\nEOF",
            "echo 'npm ci' # npm ci",
        ],
    ),
    "pip": (["python3 -m pip install x"], ["uv pip install x"]),
    "git push --force": (
        ["git push -f", "git -C a push origin x --force"],
        ["git push", "git push --force-with-lease", "git stash push -f"],
    ),
    "git push main": (["git push origin HEAD:main"], ["git push origin main:fix", "git log main"]),
    "rm -rf": (["rm -fr x", "rm -r -f x"], ["rm -f x"]),
    "--no-verify": (["git commit --no-verify"], ['git commit -m "no --no-verify"']),
    "db:push": (["pnpm run db:push"], ["grep db:push package.json"]),
}
PATHS = {
    "vendor/": (["vendor/a.go", "/shop/web/vendor/b/c"], ["vendors/a", "/other/vendor/a"]),
    "*.lock": (["web/uv.lock"], ["uv.lock.md"]),
    ".env": (["./.env"], [".env.example"]),
    "shop/": ([], ["README.md"]),
}


def breaks(ban, line, arguments):
    """The quick look that comes first must never let through what would be stopped."""
    broken = is_broken(ban, line, "/shop", "/shop")
    assert not broken or guard_files.may_break([list(ban)], "/shop", arguments)
    return broken


@pytest.mark.parametrize("banned", COMMANDS)
def test_a_command_is_known_wherever_it_runs_and_nowhere_else(banned):
    broken, kept = COMMANDS[banned]
    ban = Ban("command", banned)
    assert [one for one in broken + kept if breaks(ban, parse(one), {"command": one})] == broken


@pytest.mark.parametrize("banned", PATHS)
def test_a_path_is_known_within_the_working_tree(banned):
    broken, kept = PATHS[banned]
    ban = Ban("path", banned)
    assert [p for p in broken + kept if breaks(ban, CommandLine([], [p]), {"path": p})] == broken


def test_a_command_that_plainly_writes_a_file_edits_it():
    broken = ["echo A=1 >> .env", "sed -i s/a/b/ .env", "echo a | tee .env"]
    kept = ["cat .env", "sort < .env > out", "sed s/a/b/ .env", "cd /tmp && echo > .env"]
    ban = Ban("path", ".env")
    assert [one for one in broken + kept if breaks(ban, parse(one), {"command": one})] == broken
