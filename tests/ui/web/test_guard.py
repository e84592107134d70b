import logging
import socket
from base64 import b64encode

import pytest

from tests.ui.web.client import PAGES, TOKEN

PUBLIC = f"web: {{public_url: 'https://news.example.org/desk', token: {TOKEN}}}"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9000"}, 200),  # through an SSH tunnel
        ({"Host": "[::1]:8377"}, 200),
        ({"Host": "example.org"}, 403),
        ({"Host": "localhost.example.org"}, 403),
        ({"Host": "example.org@localhost"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Host": "["}, 403),
        ({"X-Forwarded-For": "192.0.2.1"}, 403),
    ],
)
def test_without_a_token_only_this_machine_is_answered(web, headers, status):
    assert {web.get(path, headers).status for path in ("/", "/api/topics", "/feed.atom")} == {status}


def test_with_a_token_the_public_name_and_bare_addresses_are_too(serve):
    web = serve(PUBLIC)
    for host, status in ("NEWS.example.org", 200), ("192.0.2.1:8377", 200), ("example.org", 403):
        assert web.get("/", BEARER | {"Host": host}).status == status


@pytest.mark.parametrize("origin", [None, "null", "https://example.org", "http://127.0.0.1:1"])
def test_a_change_must_come_from_our_own_pages(harbour, web, monitor, origin):
    assert web.post("/topic/3/star", {"Origin": origin}).status == 403
    assert web.get("/topic/3/star").status == 405
    assert monitor.corrections() == []


def test_nothing_is_told_without_the_token(harbour, serve, monitor):
    web = serve(PUBLIC)
    wrong = [
        {},
        {"Authorization": "Bearer wrong"},
        {"Authorization": "Basic !"},
        {"Authorization": "Bearer é"},
    ]
    for path in [*PAGES, "/api/topics", "/feed.atom", "/absent", f"/?token={TOKEN}"]:
        for headers in wrong:
            answer = web.get(path, headers)
            assert answer.status == 401 and "Storm" not in answer.text and TOKEN not in answer.text
    assert web.post("/topic/3/star").status == 401 and monitor.corrections() == []
    assert web.get("/health").json == {"healthy": False}


def test_a_feed_reader_gives_it_as_a_password(serve):
    web = serve(PUBLIC)
    assert web.get("/feed.atom").headers["WWW-Authenticate"].startswith("Basic")
    login = b64encode(f"anyone:{TOKEN}".encode()).decode()
    assert web.get("/feed.atom", {"Authorization": f"Basic {login}"}).status == 200


def test_signing_in_behind_a_proxy_leads_on_to_the_page(harbour, serve):
    web, proxied = serve(PUBLIC), {"Origin": "https://news.example.org"}
    back = web.get("/topic/3").html.css_first("[name=back]").attrs["value"]
    assert "Set-Cookie" not in web.post("/sign-in", proxied, token="wrong", back=back).headers
    answer = web.post("/sign-in", proxied, token=TOKEN, back=back)
    cookie = answer.headers["Set-Cookie"]
    assert answer.headers["Location"] == "./topic/3"
    assert TOKEN not in cookie and all(flag in cookie for flag in ("HttpOnly", "Secure", "SameSite=Lax"))
    assert web.post("/topic/3/star", proxied | {"Cookie": cookie.partition(";")[0]}).status == 303


def test_a_new_token_signs_everyone_out_and_a_missing_one_opens_nothing(serve, tmp_path):
    web = serve(f"web: {{token: {TOKEN}}}")
    cookie = {"Cookie": web.post("/sign-in", token=TOKEN).headers["Set-Cookie"].partition(";")[0]}
    for config, status in ("", 200), ("web: [", 200), (f"web: {{token: {TOKEN}-2}}", 401):
        (tmp_path / "feeds.yaml").write_text(config)
        assert (web.get("/").status, web.get("/", cookie).status) == (401, status)


def test_a_malformed_request_leaves_no_token_in_the_log(serve, caplog):
    web = serve(PUBLIC)
    with caplog.at_level(logging.DEBUG), socket.create_connection(("127.0.0.1", web.port)) as connection:
        connection.sendall(f"GET / HTTP/1.1\r\nAuthorization : Bearer {TOKEN}\r\n\r\n".encode())
        assert b" 400 " in connection.recv(100)
        assert web.post("/sign-in", {"Content-Type": "multipart/form-data"}, token=TOKEN).status == 400
        assert web.post("/sign-in", token=TOKEN * 2_000).status == 413
    assert TOKEN not in caplog.text
