"""Downloading, building and running the multilingual model."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import psutil
import pytest

from limbica.bounds import Bounds
from limbica.models import local_files
from limbica.models.fit import fit_of
from limbica.models.multilingual.download import REVISION, WEIGHTS
from limbica.models.multilingual.network import MultilingualNetwork
from limbica.models.names import HUB_NAMES, MULTILINGUAL
from limbica.models.unit_vectors import unit
from tests.support.processes import LIMBICA, wait_until

REFERENCE = Path(__file__).with_name("reference_vectors.jsonl").read_bytes().splitlines()
STALLS_AT = 25 * 2**20


@pytest.fixture(scope="module")
def files(multilingual):
    return local_files.present_files(MULTILINGUAL)


def test_the_graph_gives_the_vectors_of_the_reference_implementation(files):
    network = MultilingualNetwork(files)
    for row in map(json.loads, REFERENCE):
        vector, tokens = network.raw_vectors(row["text"])
        assert len(tokens) == row["tokens"]
        assert unit(vector) @ unit(np.array(row["vector"])) > 0.994, row["text"]


def test_the_vocabulary_stays_on_disk(multilingual, files):
    multilingual.embed(["Привет, 世界"])
    if sys.platform != "darwin":  # There psutil lists no maps.
        mapped = {one.path for one in psutil.Process().memory_maps()}
        assert os.path.realpath(files.vocabulary) not in mapped
    assert files.network.stat().st_size < WEIGHTS.size / 15


@pytest.mark.parametrize("text", ["", " \n", "</s><s>", "\0", "слово " * 900])
def test_any_text_gets_a_unit_vector(multilingual, text):
    [embedding] = multilingual.embed([text])
    vector = np.frombuffer(embedding.vector, "<f2").astype(np.float32)
    assert vector @ vector == pytest.approx(1, abs=0.01)


def test_a_query_is_cut_into_words_with_or_without_spaces(multilingual):
    assert set(multilingual.embed_query("Ana's перенесённый").words) == {
        "Ana", "'", "s", "перенесённый"
    }  # fmt: skip
    assert len(set(multilingual.embed_query("部署之前一定要先跑测试").words)) > 3


def test_each_model_has_every_bound_and_its_own_weights():
    english, other = map(fit_of, HUB_NAMES.values())
    assert english.weights.keys() == other.weights.keys()
    assert all(english.weights[stage] != other.weights[stage] for stage in english.weights)
    assert sum(a != b for a, b in zip(english.bounds, other.bounds, strict=True)) > (
        len(Bounds._fields) / 2
    )


@pytest.fixture
def hub(files):
    """The real files behind a hub on loopback. Until `flowing` is set, it stalls in the weights."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.removeprefix(f"/{MULTILINGUAL}/resolve/{REVISION}/")
            start = int(re.sub(r"\D", "", self.headers.get("Range", "0")))
            server.asked.append((name, start))
            body = memoryview((files.vocabulary.parent / name).read_bytes())[start:]
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            if name == WEIGHTS.name and not server.flowing.is_set():
                self.wfile.write(body[:STALLS_AT])
                server.flowing.wait()
            else:
                self.wfile.write(bytes(len(body)) if server.corrupts else body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.flowing, server.corrupts = [], threading.Event(), False
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.flowing.set()
        server.shutdown()


@pytest.fixture
def limbica(hub, home, tmp_path):
    """Starts a command that has a cache of its own, and knows only that hub."""
    environment = {
        **{name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ},
        "HOME": str(tmp_path),
        "LIMBICA_HOME": str(home),
        "LIMBICA_RESIDENT": "0",
        "HF_HOME": str(tmp_path / "cache"),
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
    }
    yield lambda *arguments: subprocess.Popen(
        [*LIMBICA, *arguments],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    shutil.rmtree(tmp_path / "cache", ignore_errors=True)


def test_a_killed_download_changes_nothing_and_resumes(hub, limbica, tmp_path):
    def downloaded():
        return sum(part.stat().st_size for part in tmp_path.rglob(f"{WEIGHTS.name}.part"))

    with limbica("model", "multilingual") as first:
        wait_until(lambda: downloaded() > STALLS_AT / 2)
        first.kill()
    assert "Model: english" in limbica("model").communicate()[0]

    kept = downloaded()
    hub.flowing.set()
    assert "Model: multilingual" in limbica("model", "multilingual").communicate()[0]
    assert hub.asked[1:] == [(WEIGHTS.name, 0), (WEIGHTS.name, kept)]

    [weights] = tmp_path.rglob(WEIGHTS.name)
    with weights.open("r+b") as file:
        file.seek(STALLS_AT)
        file.write(b"damage")
    assert "half-downloaded or damaged" in limbica("doctor").communicate()[0]
    assert "Limbica is ready" in limbica("setup").communicate()[0]
    assert hub.asked[3:] == [(WEIGHTS.name, 0)]


def test_a_file_with_the_wrong_checksum_is_refused(hub, limbica):
    hub.corrupts = True
    assert "wrong checksum" in limbica("model", "multilingual").communicate()[0]
    assert "Model: english" in limbica("model").communicate()[0]
