"""One attempt. Every address here is this test's own receiver, on loopback."""

import itertools
import shutil
import socket
import ssl
import subprocess

import pytest

from scorpion.webhooks.courier import MAX_REPLY_BYTES, Courier
from scorpion.webhooks.targets import parse_target
from tests.webhooks.receiver import HOST, FakeResolver, Receiver

LOOPBACK = "127.0.0.1"


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    path = tmp_path_factory.mktemp("tls") / "receiver.crt"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test"
    files = ["-addext", f"subjectAltName=DNS:{HOST}", "-out", path, "-keyout", path.with_suffix(".key")]
    subprocess.run([*request.split(), *files], check=True, capture_output=True)
    return path


def post(url, resolver=None, *, allow_private=True, **options):
    options.setdefault("tls", ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    courier = Courier(allow_private, resolver or FakeResolver(LOOPBACK), **options)
    return courier.post(parse_target(url), {"webhook-id": "msg_1"}, b"{}")[:2]


def test_it_connects_to_the_address_that_it_looked_up_once_and_keeps_the_host(receiver):
    resolver = FakeResolver(LOOPBACK)
    assert post(f"{receiver.url}/é?a=b c", resolver) == (204, None)
    [request] = receiver.requests
    assert (request.path, request.body) == ("/hook/%C3%A9?a=b%20c", b"{}")
    assert request.headers["host"] == f"{HOST}:{receiver.port}"
    assert resolver.asked == [HOST]


@pytest.mark.parametrize("address", [LOOPBACK, f"::ffff:{LOOPBACK}"])
def test_a_private_address_is_refused_before_any_connection(receiver, address):
    assert post(receiver.url, FakeResolver(address), allow_private=False) == (None, "address_refused")
    assert post(f"http://{LOOPBACK}:{receiver.port}", allow_private=False) == (None, "address_refused")
    assert receiver.connections == 0


def test_a_name_is_judged_again_at_each_attempt_by_all_of_its_addresses(receiver, monkeypatch):
    # The receiver's plain address stands in for a public one, and its mapped form for a private one.
    monkeypatch.setattr("scorpion.webhooks.courier.is_public", lambda address: address == LOOPBACK)
    resolver = FakeResolver(LOOPBACK)
    courier, target = Courier(False, resolver), parse_target(receiver.url)
    assert courier.post(target, {}, b"{}")[:2] == (204, None)
    resolver.addresses = [LOOPBACK, f"::ffff:{LOOPBACK}"]
    assert courier.post(target, {}, b"{}")[:2] == (None, "address_refused")
    assert receiver.connections == 1


def test_the_next_address_is_tried_when_one_does_not_answer(receiver, monkeypatch):
    connect, faults = socket.create_connection, [TimeoutError()]

    def fail_once(*arguments):
        if faults:
            raise faults.pop()
        return connect(*arguments)

    monkeypatch.setattr(socket, "create_connection", fail_once)
    assert post(receiver.url, FakeResolver(LOOPBACK, LOOPBACK)) == (204, None)


def test_neither_a_redirect_nor_the_environments_proxy_is_followed(receiver, monkeypatch):
    with Receiver() as elsewhere:
        url = f"http://{LOOPBACK}:{elsewhere.port}/"
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        receiver.reply = [f"HTTP/1.1 307 \r\nlocation: {url}\r\ncontent-length: 0\r\n\r\n".encode()]
        assert post(receiver.url) == (307, "bad_status")
        assert elsewhere.connections == 0


def test_https_sends_the_name_and_checks_the_certificate_against_it(certificate):
    trusting = ssl.create_default_context(cafile=certificate)
    with Receiver(certificate) as receiver:
        assert post(receiver.url, tls=trusting) == (204, None)
        assert receiver.server_names == [HOST]
        assert post(receiver.url.replace(HOST, "other.example"), tls=trusting) == (None, "tls_failed")
        assert post(receiver.url, tls=None) == (None, "tls_failed")
        assert len(receiver.requests) == 1


def test_an_operator_can_trust_another_authority(certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with Receiver(certificate) as receiver:
        assert post(receiver.url, tls=None) == (204, None)


def test_a_receiver_that_drips_its_headers_for_ever_meets_the_deadline(receiver):
    receiver.reply, receiver.drip = itertools.chain([b"HTTP/1.1 200 \r\nx: "], itertools.repeat(b"x")), 0.02
    assert post(receiver.url, seconds=0.3) == (None, "timeout")


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_receiver_that_says_nothing_meets_the_deadline(scheme):
    with socket.create_server((LOOPBACK, 0)) as silent:
        assert post(f"{scheme}://{HOST}:{silent.getsockname()[1]}", seconds=0.2) == (None, "timeout")


def test_a_name_that_hangs_meets_the_deadline_and_is_asked_for_once(receiver):
    resolver = FakeResolver(LOOPBACK)
    resolver.answering.clear()
    courier = Courier(True, resolver, seconds=0.2)
    assert [courier.post(parse_target(receiver.url), {}, b"{}") for _ in range(3)] == [
        (None, "dns_failed", None)
    ] * 3
    assert resolver.asked == [HOST]
    resolver.answering.set()


@pytest.mark.parametrize(("piece", "drip"), [(b"x", 0.02), (b"x" * 10_000, 0)], ids=["drip", "flood"])
def test_a_2xx_counts_though_its_body_never_ends(receiver, piece, drip):
    receiver.reply, receiver.drip = itertools.chain([b"HTTP/1.1 200 \r\n\r\n"], itertools.repeat(piece)), drip
    assert post(receiver.url) == (200, None)


@pytest.mark.parametrize(("extra", "outcome"), [(0, (204, None)), (1, (None, "bad_response"))])
def test_a_replys_headers_have_a_limit(receiver, extra, outcome):
    receiver.reply = [b"HTTP/1.1 204 \r\nx: ".ljust(MAX_REPLY_BYTES - 4 + extra, b"x") + b"\r\n\r\n"]
    assert post(receiver.url) == outcome


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        (b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 202 Accepted\r\n\r\n", (202, None)),
        (b"HTTP/1.0 500 Oops\r\n\r\nsorry", (500, "bad_status")),
        (b"HTTP/1.1 101 Switching\r\n\r\n", (None, "bad_response")),
        (b"hello\r\n\r\n", (None, "bad_response")),
        (b"", (None, "bad_response")),
    ],
)
def test_each_kind_of_reply_has_its_outcome(receiver, reply, outcome):
    receiver.reply = [reply]
    assert post(receiver.url) == outcome


def test_an_unknown_name_and_a_closed_port_are_told_apart():
    with socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        url = f"http://{HOST}:{closed.getsockname()[1]}"
        assert post(url, FakeResolver()) == (None, "dns_failed")
        assert post(url) == (None, "connection_failed")
