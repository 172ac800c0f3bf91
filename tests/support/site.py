"""Somebody else's web site, on an origin of its own."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type


class Site(ThreadingHTTPServer):
    """Serves the texts in `files` by their paths, with `headers`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.headers = {}, {}
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        media_type = guess_type(self.path)[0] or "text/html"
        for name, value in {"Content-Type": f"{media_type}; charset=utf-8", **self.server.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(self.server.files.get(self.path, "").encode())

    def log_message(self, *_):
        pass
