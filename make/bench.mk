# Limbica beside its peers: make bench LOCOMO=path/to/locomo10.json. Needs Linux.
# With BEAM=path/to/chats.jsonl it also compares search in sessions. BENCH_OPTIONS go to
# benchmarks.peers.
PEERS ?= $(CURDIR)/.tools/peers
# mcp-memory-service needs a Python whose sqlite3 can load extensions, as Debian's can.
PEER_PYTHON ?= /usr/bin/python3
PEER_MODEL_FILES := onnx/model.onnx tokenizer.json tokenizer_config.json special_tokens_map.json \
	config.json vocab.txt

RELEASED := $(CURDIR)/.tools/released-38ee581
OFFLINE := unshare --map-current-user --net $(BIN)/python -m
OR_SHOW_LOG := 2> "$(PEERS)/log" || { tail -n 30 "$(PEERS)/log"; exit 1; }

.PHONY: bench bench-sessions bench-intake

# Everything is fetched first, and then run with no network.
bench: $(VENV)/.dev $(PEERS)/.installed
	@test -f "$(LOCOMO)" || { echo "Give the data: make bench LOCOMO=path/to/locomo10.json"; exit 2; }
	$(BIN)/limbica --home "$(PEERS)/limbica" setup > /dev/null
	$(OFFLINE) benchmarks.peers "$(LOCOMO)" "$(PEERS)" $(BENCH_OPTIONS) $(OR_SHOW_LOG)
ifdef BEAM
	$(OFFLINE) benchmarks.peer_sessions "$(BEAM)" "$(PEERS)" $(OR_SHOW_LOG)
endif

# What a year of sessions costs the hooks, a search, a start and memory.
bench-sessions: $(VENV)/.dev
	@test -f "$(BEAM)" || { echo "Give the data: make bench-sessions BEAM=path/to/chats.jsonl"; exit 2; }
	$(BIN)/python -m benchmarks.session_speed "$(BEAM)" --year

# Import's CPU time beside the released version's. PEOPLE adds real people's sessions.
bench-intake: $(VENV)/.dev $(RELEASED)/src
	@test -f "$(BEAM)" || { echo "Give the data: make bench-intake BEAM=path/to/chats.jsonl"; exit 2; }
	$(BIN)/python -m benchmarks.intake "$(BEAM)" "$(RELEASED)/src" $(if $(PEOPLE),--people "$(PEOPLE)") $(BENCH_OPTIONS)

$(RELEASED)/src:
	mkdir -p "$(RELEASED)"
	git archive 38ee581 src | tar -x -C "$(RELEASED)"

$(PEERS)/.installed: | $(VENV)/.dev
	$(PEER_PYTHON) -m venv "$(PEERS)/mcp-memory-service"
	"$(PEERS)/mcp-memory-service/bin/pip" install --quiet "mcp-memory-service[sqlite]==12.4.*" "tokenizers<1"
	$(PEER_PYTHON) -m venv "$(PEERS)/mempalace"
	"$(PEERS)/mempalace/bin/pip" install --quiet "mempalace==3.11.*" "tokenizers<1"
	HF_HUB_DISABLE_TELEMETRY=1 $(BIN)/hf download Xenova/all-MiniLM-L6-v2 $(PEER_MODEL_FILES) \
		--local-dir "$(PEERS)/model"
	mv "$(PEERS)/model/onnx/model.onnx" "$(PEERS)/model/"
	@touch $@
