"""Finding, downloading and running the local model."""

import hashlib
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from limbica.domain.errors import UnavailableError
from limbica.models import local_files
from limbica.models.local import LocalEmbedder
from limbica.settings import DEFAULT_MODEL

SEARCH = """
import sys
from limbica.domain.errors import UnavailableError
from limbica.models import local
local._PATIENCE_SECONDS = float(sys.argv[1])
try:
    local.LocalEmbedder("some/model", progress=sys.argv[2] == "True").embed_query("hello")
    print("embedded", "with" if "huggingface_hub" in sys.modules else "without", "the hub")
except UnavailableError as error:
    print(error)
"""


@pytest.fixture(scope="module")
def files(embedder):
    return local_files.cached_files(DEFAULT_MODEL)


@pytest.fixture
def folder(files, tmp_path):
    (path := tmp_path / "my model").mkdir()
    shutil.copyfile(files.network, path / "model.onnx")
    shutil.copyfile(files.tokenizer, path / "tokenizer.json")
    return path


@pytest.fixture
def hub(files):
    """The real model behind a hub on loopback. It hangs while `answering` is clear."""
    served = {"tokenizer.json": files.tokenizer, "onnx/model.onnx": files.network}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.answering.wait()
            path = served.get(self.path.split("/", 5)[-1]) if server.has_model else None
            body = path.read_bytes() if path else b""
            self.send_response(200 if path else 404)
            if not path and server.names_errors:
                self.send_header("X-Error-Code", "EntryNotFound")
            self.send_header("X-Repo-Commit", "a" * 40)
            self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body)

        def do_HEAD(self):
            self.do_GET()

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answering = threading.Event()
        server.has_model = server.names_errors = True
        server.answering.set()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.answering.set()
        server.shutdown()


@pytest.fixture
def search(hub, tmp_path):
    """Embeds a query in a new process that has its own cache and knows only that hub."""
    environment = {
        **{name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ},
        "HOME": str(tmp_path),
        "HF_HOME": str(tmp_path / "cache"),
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
    }

    def run(patience=60, progress=False):
        command = [sys.executable, "-c", SEARCH, str(patience), str(progress)]
        return subprocess.run(
            command, env=environment, capture_output=True, encoding="utf-8", timeout=90, check=True
        )

    return run


def test_a_download_shows_progress_is_kept_and_is_mended(hub, search, tmp_path):
    first = search(progress=True)
    assert first.stdout == "embedded with the hub\n"
    assert "100%" in first.stderr
    assert search().stdout == "embedded without the hub\n"

    (network,) = tmp_path.glob("cache/hub/*/snapshots/*/onnx/model.onnx")
    whole = network.read_bytes()
    network.write_bytes(whole[: len(whole) // 2])
    hub.names_errors = False  # As with some mirrors.
    mended = search()
    assert (mended.stdout, mended.stderr) == ("embedded with the hub\n", "")
    assert network.read_bytes() == whole


def test_a_model_that_the_hub_lacks(hub, search):
    hub.has_model = False
    assert "some/model is not on the hub" in search().stdout


def test_a_hub_that_hangs_holds_up_neither_the_search_nor_the_exit(hub, search):
    hub.answering.clear()
    assert "still downloading" in search(patience=2).stdout


def test_a_process_ends_cleanly_while_it_embeds(embedder):
    script = """
import threading
from contextlib import suppress
from limbica.domain.errors import UnavailableError
from limbica.models.local import LocalEmbedder
from limbica.settings import DEFAULT_MODEL
model, started = LocalEmbedder(DEFAULT_MODEL), threading.Event()
def work():
    with suppress(UnavailableError):
        while model.embed(["some words"]):
            started.set()
threading.Thread(target=work, daemon=True).start()
started.wait()
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_folder_is_named_by_what_it_holds(folder, embedder):
    name = LocalEmbedder(str(folder)).name
    moved = folder.rename(folder.with_name("moved"))
    model = LocalEmbedder(str(moved))
    assert model.name == name != embedder.name
    assert model.embed(["hello"]) == embedder.embed(["hello"])
    with (moved / "model.onnx").open("r+b") as file:
        file.seek(9_000_000)
        file.write(b"other weights")
    assert LocalEmbedder(str(moved)).name != name


@pytest.mark.parametrize("name", ["model.onnx", "tokenizer.json"])
def test_a_damaged_folder_is_reported_and_used_once_mended(folder, name):
    whole = (folder / name).read_bytes()
    model = LocalEmbedder(str(folder))
    (folder / name).unlink()
    with pytest.raises(UnavailableError, match=f"has no {name}"):
        model.load()
    for cut in (0, len(whole) // 2):
        (folder / name).write_bytes(whole[:cut])
        assert model.name
        with pytest.raises(UnavailableError, match=r"damaged.*LIMBICA_MODEL"):
            model.load()
    (folder / name).write_bytes(whole)
    model.load()
    assert model.name == LocalEmbedder(str(folder)).name


def test_a_vector_does_not_depend_on_its_batch(embedder):
    assert embedder.embed(["a", "short", "long " * 200])[1] == embedder.embed(["short"])[0]


def test_a_text_past_the_models_length_is_read_to_its_end(embedder):
    one, other = embedder.embed(["!" * 590 + " otters", "!" * 590 + " taxes"])
    assert one.vector != other.vector
    assert np.linalg.norm(np.frombuffer(one.vector, "<f2")) == pytest.approx(1, abs=0.01)


def test_a_query_on_two_cores_has_the_vectors_that_it_has_on_one(files):
    from limbica.models.exported_network import ExportedNetwork

    network = ExportedNetwork(files)
    queries = ["", "When is the deposit due?", "a long prompt about the build " * 90]
    on_one = list(map(network.embed_query, queries))
    network.split_queries()
    assert network._for_queries or len(os.sched_getaffinity(0)) == 1
    assert list(map(network.embed_query, queries)) == on_one
