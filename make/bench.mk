# Limbica beside its peers: make bench LOCOMO=path/to/locomo10.json. Needs Linux.
PEERS ?= $(CURDIR)/.tools/peers
# mcp-memory-service needs a Python whose sqlite3 can load extensions, as Debian's can.
PEER_PYTHON ?= /usr/bin/python3
PEER_MODEL_FILES := onnx/model.onnx tokenizer.json tokenizer_config.json special_tokens_map.json \
	config.json vocab.txt

.PHONY: bench

# Everything is fetched first, and then run with no network.
bench: $(VENV)/.dev $(PEERS)/.installed
	@test -f "$(LOCOMO)" || { echo "Give the data: make bench LOCOMO=path/to/locomo10.json"; exit 2; }
	$(BIN)/limbica --home "$(PEERS)/limbica" setup > /dev/null
	unshare --map-root-user --net $(BIN)/python -m benchmarks.peers "$(LOCOMO)" "$(PEERS)" \
		2> "$(PEERS)/log" || { tail -n 30 "$(PEERS)/log"; exit 1; }

$(PEERS)/.installed: | $(VENV)/.dev
	$(PEER_PYTHON) -m venv "$(PEERS)/mcp-memory-service"
	"$(PEERS)/mcp-memory-service/bin/pip" install --quiet "mcp-memory-service[sqlite]==12.4.*" "tokenizers<1"
	$(PEER_PYTHON) -m venv "$(PEERS)/mempalace"
	"$(PEERS)/mempalace/bin/pip" install --quiet "mempalace==3.11.*" "tokenizers<1"
	HF_HUB_DISABLE_TELEMETRY=1 $(BIN)/hf download Xenova/all-MiniLM-L6-v2 $(PEER_MODEL_FILES) \
		--local-dir "$(PEERS)/model"
	mv "$(PEERS)/model/onnx/model.onnx" "$(PEERS)/model/"
	@touch $@
