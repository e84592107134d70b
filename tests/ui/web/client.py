"""An HTTP client that sends just what it is told, and follows no redirect."""

import json
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import quote, urlencode, urlsplit

from selectolax.lexbor import LexborHTMLParser

TOKEN = "correct-horse-battery"
PAGES = [
    "/", "/topic/1", "/stories", "/story/1", "/search?q=bold+OR+storm", "/trend?q=bold&q=storm", "/map",
    "/saved", "/feeds",
]  # fmt: skip


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def html(self):
        return LexborHTMLParser(self.text)

    def texts(self, selector):
        return [" ".join(node.text().split()) for node in self.html.css(selector)]

    def links(self, selector):
        return [node.attrs["href"] for node in self.html.css(f"{selector} a[href]")]


class Client:
    def __init__(self, address):
        self.address, self.origin, self.port = address, address.rstrip("/"), urlsplit(address).port

    def get(self, path, headers=None):
        return self.send("GET", path, None, headers or {})

    def post(self, path, headers=None, **form):
        """As one of its own pages would, unless the headers say otherwise."""
        own = {"Origin": self.origin, "Content-Type": "application/x-www-form-urlencoded"}
        return self.send("POST", path, urlencode(form), own | (headers or {}))

    def send(self, method, path, body, headers):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            given = {name: value for name, value in headers.items() if value is not None}
            connection.request(method, quote(path, safe="/?&=+%"), body, given)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
