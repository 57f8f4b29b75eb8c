"""A web server for files in memory, on loopback, that remembers what was fetched. The build's tests use it too."""

import gzip
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath

TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm", "": "text/html"}
BLANK_PAGE = b'<!doctype html><link rel="icon" href="data:,"><title>Blank</title>'


@lru_cache(maxsize=256)
def gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6)


class Site(ThreadingHTTPServer):
    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = {"": BLANK_PAGE, **files}
        self.fetched: list[str] = []
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def gzipped_size(self) -> int:
        return sum(len(gzipped(self.files[path])) for path in set(self.fetched) if path)

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that closes in mid-request is no news."""


class _Handler(BaseHTTPRequestHandler):
    server: Site
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path = self.path[1:].partition("?")[0]
        if path not in self.server.files:
            self.send_error(404)
            return
        self.server.fetched.append(path)
        self.send_response(200)
        self.send_header("Content-Type", TYPES.get(PurePosixPath(path).suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(self.server.files[path])))
        self.send_header("Access-Control-Allow-Origin", "*")
        self.end_headers()
        self.wfile.write(self.server.files[path])

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def static_site(files: Mapping[str, bytes]) -> Iterator[Site]:
    with Site(files) as site:
        threading.Thread(target=site.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()
