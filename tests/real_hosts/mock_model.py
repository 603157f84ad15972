"""A model on loopback that speaks the hosts' protocols, and calls the tools it is told to."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ANSWER = "All done."
PROMPT_TOKENS = 1  # Gemini CLI compresses a session once this is half of its limit.
SUMMARY = "<state_snapshot>Some talk.</state_snapshot>"


class MockModel(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.tool_calls = []  # Each answers one request that offers tools.


@contextmanager
def mock_model():
    with MockModel() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        protocol = _PROTOCOLS.get(self.path.partition("?")[0].replace(":", "/").rpartition("/")[2])
        if ":generateContent" in self.path:  # Gemini CLI asks so for a session's summary.
            [reply] = _generate_content(None, "")
            reply["candidates"][0]["content"]["parts"] = [{"text": SUMMARY}]
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())
            return
        if protocol is None:
            self.send_error(404)
            return
        model = self.server
        model.requests.append(body)
        call = model.tool_calls.pop(0) if model.tool_calls and body.get("tools") else None
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in protocol(call, f"call_{len(model.requests)}"):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *arguments):
        pass


def _chat_completions(call, call_id):
    delta = {"role": "assistant", "content": ANSWER}
    if call:
        function = {"name": call["name"], "arguments": json.dumps(call["arguments"])}
        calls = [{"index": 0, "id": call_id, "type": "function", "function": function}]
        delta = {"role": "assistant", "tool_calls": calls}
    chunk = {"id": call_id, "object": "chat.completion.chunk", "created": 0, "model": "m"}
    yield chunk | {"choices": [{"index": 0, "delta": delta}]}
    reason = "tool_calls" if call else "stop"
    yield chunk | {"choices": [{"index": 0, "delta": {}, "finish_reason": reason}]}


def _messages(call, call_id):
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": ANSWER}
    if call:
        block = {"type": "tool_use", "id": call_id, "name": call["name"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call["arguments"])}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{call_id}", "type": "message", "role": "assistant", "model": "m"}
    yield {"type": "message_start", "message": message | {"content": [], "usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    reason = {"stop_reason": "tool_use" if call else "end_turn"}
    yield {"type": "message_delta", "delta": reason, "usage": usage}
    yield {"type": "message_stop"}


def _responses(call, call_id):
    content = [{"type": "output_text", "text": ANSWER}]
    item = {"type": "message", "id": f"msg_{call_id}", "role": "assistant", "content": content}
    if call:
        item = {"type": "function_call", "call_id": call_id, **call}
        item["arguments"] = json.dumps(call["arguments"])
    usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
    yield {"type": "response.created", "response": {"id": call_id}}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": call_id, "usage": usage}}


def _generate_content(call, call_id):
    part = {"text": ANSWER}
    if call:
        part = {"functionCall": {"name": call["name"], "args": call["arguments"]}}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    yield {"candidates": [candidate], "usageMetadata": {"promptTokenCount": PROMPT_TOKENS}}


_PROTOCOLS = {
    "completions": _chat_completions,
    "messages": _messages,
    "responses": _responses,
    "streamGenerateContent": _generate_content,
}
