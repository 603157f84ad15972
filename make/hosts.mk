# One turn of each real host against a mock model. Needs Linux, micromamba and about 3 GB of disk.
HOST_TOOLS ?= $(CURDIR)/.tools/hosts
HOST_PACKAGES := openclaw@2026.9.6 @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 \
	@google/gemini-cli@0.72.0 opencode-ai@1.19.5 @github/copilot@1.0.102
WITH_NODE := PATH="$(HOST_TOOLS)/node/bin:$$PATH" DO_NOT_TRACK=1

.PHONY: test-hosts

# The hosts get a network of their own, with nothing in it but loopback.
test-hosts: $(VENV)/.dev $(HOST_TOOLS)/.installed
	HOST_TOOLS="$(HOST_TOOLS)" unshare --map-root-user --net \
		$(BIN)/pytest -m real_hosts tests/real_hosts $(ARGS)

$(HOST_TOOLS)/node/bin/node:
	micromamba create --yes --quiet --prefix "$(HOST_TOOLS)/node" -c conda-forge "nodejs>=24.16,<25"

# Only the hosts' own set-up scripts run, and in a home of their own.
$(HOST_TOOLS)/.installed: $(HOST_TOOLS)/node/bin/node
	$(WITH_NODE) npm install --prefix "$(HOST_TOOLS)" --ignore-scripts --no-audit --no-fund $(HOST_PACKAGES)
	cd "$(HOST_TOOLS)/node_modules" && mkdir -p ../home \
		&& node="env -i HOME=$(HOST_TOOLS)/home DO_NOT_TRACK=1 $(HOST_TOOLS)/node/bin/node" \
		&& (cd openclaw && $$node scripts/preinstall-package-manager-warning.mjs \
			&& $$node scripts/postinstall-bundled-plugins.mjs) \
		&& (cd @anthropic-ai/claude-code && $$node install.cjs) \
		&& (cd opencode-ai && $$node postinstall.mjs)
	@touch $@
