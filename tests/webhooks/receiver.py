"""A webhook's receiver on loopback, and a name server that knows only what a test tells it."""

import json
import ssl
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

HOST = "portal.example"


class Request(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def event(self):
        return json.loads(self.body)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver = self.server
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        receiver.requests.append(Request(self.path, headers, body))
        receiver.answering.wait()
        with suppress(OSError):
            for piece in receiver.reply or [b"HTTP/1.1 %d \r\ncontent-length: 0\r\n\r\n" % receiver.status]:
                self.wfile.write(piece)
                if receiver.closed.wait(receiver.drip):
                    return

    do_GET = do_CONNECT = do_POST


class Receiver(ThreadingHTTPServer):
    """Answers `status`, or the pieces of `reply` with `drip` seconds between. Clear `answering` to hang."""

    request_queue_size = 64

    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port = self.server_address[1]
        self.url = f"{'https' if certificate else 'http'}://{HOST}:{self.port}/hook"
        self.direct_url = f"http://127.0.0.1:{self.port}/hook"  # needs no look-up
        self.status, self.reply, self.drip = 204, None, 0
        self.requests, self.server_names, self.connections = [], [], 0
        self.answering, self.closed = threading.Event(), threading.Event()
        self.answering.set()
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate, certificate.with_suffix(".key"))
            context.sni_callback = lambda _socket, name, _context: self.server_names.append(name)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def get_request(self):
        self.connections += 1
        return super().get_request()

    def __exit__(self, *_):
        self.closed.set()
        self.answering.set()
        self.shutdown()
        self.server_close()


class FakeResolver:
    """Gives every name these addresses. Clear `answering` to hang."""

    def __init__(self, *addresses):
        self.addresses, self.asked = addresses, []
        self.answering = threading.Event()
        self.answering.set()

    def __call__(self, host):
        self.asked.append(host)
        self.answering.wait(60)
        if not self.addresses:
            raise OSError("no such name")
        return self.addresses
