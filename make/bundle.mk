# The bundle for Claude Desktop, which runs the source with uv. Packing validates its manifest.
MCPB ?= npx --yes @anthropic-ai/mcpb@2

.PHONY: bundle

bundle:
	rm -rf dist/bundle && mkdir -p dist/bundle
	cp -R bundle/manifest.json bundle/server.py pyproject.toml README.md LICENSE src dist/bundle
	find dist/bundle -name __pycache__ -prune -exec rm -rf {} +
	$(MCPB) pack dist/bundle dist/limbica.mcpb
