#!/bin/sh
# Starts the installed `limbica` for a host's plugin: `run.sh HOST hook NAME`, or `run.sh HOST mcp`.
# Codex does not tell a server where its plugin is, so its manifest starts `limbica mcp` itself.
host=$1
shift

case $host in
  codex) settings=${CODEX_HOME:-$HOME/.codex}/hooks.json ;;
  *) settings=${CLAUDE_CONFIG_DIR:-$HOME/.claude}/settings.json ;;
esac
# After `limbica install`, the host has hooks and a server of its own, and nothing is said twice.
if grep -qs 'limbica-launch.* hook session-start' "$settings"; then
  [ "$1" = hook ] && exit 0
  set -- mcp --tools none
fi

# A host that was not started from a shell may lack the folder where pipx and uv put commands.
PATH=$PATH:$HOME/.local/bin
if command -v limbica >/dev/null 2>&1; then
  [ "$1" = mcp ] && exec limbica "$@"
  LIMBICA_PLUGIN=$host limbica "$@"
  exit 0 # To a host, a hook's status 2 would mean "block this".
fi

missing="The Limbica plugin needs the limbica command, which is not installed. In a clone of the repository that the plugin came from, run 'uv tool install .' or 'pipx install .', and then start a new session."
if [ "$1" = mcp ]; then
  echo "$missing" >&2
  exit 1
fi
if [ "$2" = session-start ]; then
  printf '{"systemMessage": "%s", "hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": "%s Tell the user."}}\n' "$missing" "$missing"
fi
