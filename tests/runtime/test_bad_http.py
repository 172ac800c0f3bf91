"""Requests that gunicorn refuses before the application sees them."""

import http.client
import json
import socket

import httpx
import pytest

from scorpion.api.openapi.spec import build_spec
from tests.support.servers import Server

SECRET = "s3cr3t-game-id"


@pytest.fixture(scope="module")
def talkative(tmp_path_factory, redis_url):
    with Server(tmp_path_factory.mktemp("talkative"), redis_url=redis_url, log_level="debug") as server:
        yield server


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        pytest.param(f"/v1/games/{SECRET}\r\n", 400, id="no method"),
        pytest.param(f"GET /v1/games/{SECRET} HTTP/9\r\n", 400, id="bad version"),
        pytest.param(f"GET / HTTP/1.1\r\nHost: x\r\nBearer {SECRET}\r\n", 400, id="bad header"),
        pytest.param(f"GET /v1/games/{SECRET}{'x' * 8200} HTTP/1.1\r\nHost: x\r\n", 414, id="long line"),
        pytest.param(f"GET / HTTP/1.1\r\nHost: x\r\nCookie: {SECRET}{'x' * 9000}\r\n", 431, id="long header"),
        pytest.param(f"GET / HTTP/1.1\r\nHost: x\r\nExpect: {SECRET}\r\n", 417, id="bad expectation"),
        pytest.param(
            "POST /v1/games HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: rot13\r\n", 400, id="bad coding"
        ),
        pytest.param(
            f"POST /v1/games HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n{SECRET}\r\n",
            400,
            id="bad chunk",
        ),
    ],
)
def test_the_answer_is_a_problem_and_the_log_does_not_quote_the_request(talkative, sent, status):
    with socket.create_connection(("127.0.0.1", talkative.port), timeout=60) as connection:
        connection.sendall(f"{sent}\r\n".encode())
        reply = http.client.HTTPResponse(connection)
        reply.begin()
        problem = json.loads(reply.read())
    assert reply.status == problem["status"] == status
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert set(problem) >= {"type", "title", "status", "detail", "code"}
    assert SECRET not in talkative.output()


def test_a_request_that_breaks_off_is_not_quoted_either(talkative):
    with socket.create_connection(("127.0.0.1", talkative.port), timeout=60) as connection:
        connection.sendall(f"GET /v1/games/{SECRET} HTTP/1.1\r\nHos".encode())
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(100) == b""
    assert SECRET not in talkative.output()


def test_too_long_a_list_of_friends_gets_an_answer_that_the_spec_names(talkative):
    path = "/v1/leaderboards/{metric}"
    reply = httpx.get(
        talkative.url + path.format(metric="wins"), params={"players": ",".join(["a" * 26] * 400)}
    )
    responses = build_spec()["paths"][path]["get"]["responses"]
    assert reply.headers["Content-Type"] in responses[str(reply.status_code)]["content"]
