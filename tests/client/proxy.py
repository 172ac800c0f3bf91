"""A loopback proxy that fails as a test tells it to."""

import json
import threading
import time
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import httpx


class Seen(NamedTuple):
    method: str
    path: str
    key: str | None
    port: int  # the caller's, which tells its connections apart
    at: float


class Proxy(ThreadingHTTPServer):
    """Each request takes the next of `faults`, a function of the handler; with none left it is passed on."""

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.upstream = httpx.Client(base_url=target, timeout=60, trust_env=False)
        self.faults = deque()
        self.seen = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
        self.upstream.close()

    def handle_error(self, *_):
        """Callers hang up on purpose."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        key, port = self.headers.get("Idempotency-Key"), self.client_address[1]
        self.server.seen.append(Seen(self.command, self.path, key, port, time.monotonic()))
        (self.server.faults.popleft() if self.server.faults else pass_on)(self)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = serve

    def forward(self, stream=False):
        upstream = self.server.upstream
        request = upstream.build_request(
            self.command, self.path, headers=dict(self.headers), content=self.body
        )
        return upstream.send(request, stream=stream)

    def reply(self, status, body, headers):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def pass_on(handler):
    reply = handler.forward()
    handler.reply(reply.status_code, reply.content, {"Content-Type": reply.headers.get("Content-Type", "")})


def drop_request(handler):
    handler.close_connection = True


def drop_reply(handler):
    handler.forward()
    handler.close_connection = True


def cut_reply(handler):
    content = handler.forward().content
    handler.reply(200, content[:50], {"Content-Length": len(content)})
    handler.close_connection = True


def hold_reply(handler):
    """Until the caller gives up."""
    handler.forward()
    handler.rfile.read()
    handler.close_connection = True


def answer(status, body, *, forward=False, retry_after=None):
    def fault(handler):
        if forward:
            handler.forward()
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        handler.reply(status, content, {} if retry_after is None else {"Retry-After": retry_after})

    return fault


def rewrite(change):
    return lambda handler: answer(200, change(handler.forward().json()))(handler)


def cut_stream(handler):
    """One whole event, a heartbeat, and half of another event."""
    reply = handler.forward(stream=True)
    lines = reply.iter_lines()
    event = "\n".join(iter(lines.__next__, ""))
    reply.close()
    body = f"{event}\n\n: heartbeat\n\n{event[:99]}".encode()
    handler.reply(200, body, {"Content-Type": "text/event-stream", "Content-Length": len(body) + 1})
    handler.close_connection = True
