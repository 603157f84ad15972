FUZZ_SECONDS ?= 60

.PHONY: docs screenshots browser test-newest fuzz

docs: $(VENV)/.run
	$(BIN)/python -m docs.generate

screenshots: $(VENV)/.dev
	$(BIN)/python -m docs.screenshots docs/images

# For the portal's tests in CI, on a system that has no chromium on its PATH.
browser: $(VENV)/.dev
	$(BIN)/playwright install chromium

# An environment of its own, made anew and with no pins.
test-newest: VENV = .venv-newest
test-newest:
	$(PYTHON) -m venv --clear $(VENV)
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	$(BIN)/pytest -n auto --maxprocesses 4

fuzz: $(VENV)/.dev
	$(BIN)/python -m pip install --quiet "atheris>=2.3,<4"
	for parser in transcripts state identity backup; do \
		$(BIN)/python -m tests.fuzz.run $$parser -max_total_time=$(FUZZ_SECONDS) || exit 1; \
	done
