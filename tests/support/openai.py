"""A stand-in for OpenAI's embeddings endpoint that enforces its documented limits."""

import json
import re
import threading
import zlib
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DIMENSIONS = 1536


class MockOpenAI(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []  # Each one's key and inputs.
        self.scripted = []  # Replies to give first: a status, an error code and headers.
        self.revoked = set()

    def keys_for(self, words):
        return [key for key, inputs in self.requests if any(words in text for text in inputs)]

    def answer(self, key, body):
        inputs = body["input"]
        self.requests.append((key, inputs))
        tokens = [len(text.encode()) for text in inputs]  # The worst case: one for each byte.
        if self.scripted:
            status, code, headers = self.scripted.pop(0)
            return status, {"error": {"code": code}}, headers
        if key in self.revoked:
            return 401, {"error": {"message": f"Incorrect API key provided: {key}"}}, {}
        if (
            body["model"] != "text-embedding-3-small"
            or not 0 < len(inputs) <= 2_048
            or not all(0 < count <= 8_192 for count in tokens)
            or sum(tokens) > 300_000
            or any("unembeddable" in text for text in inputs)
        ):
            return 400, {"error": {"message": f"Invalid input: {inputs}"}}, {}
        data = [{"index": i, "embedding": _bag_of_words(text)} for i, text in enumerate(inputs)]
        return 200, {"data": data[::-1]}, {}  # Only `index` says which is which.


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        assert self.path == "/v1/embeddings"
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        key = self.headers["Authorization"].removeprefix("Bearer ")
        status, reply, headers = self.server.answer(key, body)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *arguments):
        pass


def _bag_of_words(text):
    vector = [0] * DIMENSIONS
    for word in re.findall(r"\w+", text.lower()) or [""]:
        vector[zlib.crc32(word.encode()) % DIMENSIONS] += 1
    return vector


@contextmanager
def mock_openai():
    with MockOpenAI() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
