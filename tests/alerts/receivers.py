"""Real servers on loopback for pushes to arrive at."""

import json
import socket
import threading
import time
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller


class Hook(ThreadingHTTPServer):
    """Answers each POST with the next of `replies`, then with 200. "hang" answers only on closing."""

    def __init__(self, *replies):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies = list(replies)
        self.received = []
        self.closing = threading.Event()
        self.address = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.address}/hook"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def ids(self):
        return [payload["id"] for payload in self.received]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        payload = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status = self.server.replies.pop(0) if self.server.replies else 200
        self.server.received.append(payload)
        if status == "hang":
            self.server.closing.wait()
            return
        self.send_response(status)
        self.end_headers()
        self.wfile.write(b"{}" if status == 200 else f"quota exceeded for {self.path}".encode())

    def log_message(self, *_):
        pass


class Mailbox:
    def __init__(self, replies):
        self.replies = list(replies)
        self.received = []
        self.url = None

    async def handle_DATA(self, server, session, envelope):
        if self.replies:
            return self.replies.pop(0)
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@contextmanager
def mail_server(*replies):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    mailbox = Mailbox(replies)
    mailbox.url = f"mailto://127.0.0.1:{port}?from=monitor@example.org&to=desk@example.org"
    controller = Controller(mailbox, hostname="127.0.0.1", port=port, server_hostname="localhost")
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()


def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
