"""The PROXY protocol, and what counts as one address."""
import contextlib
import socket
import struct
import time

import pytest

from harness import Server, run
from raw_client import GREETING, WELCOME, RawClient, connect

PROXY, STRANGER = "127.0.0.9", "127.0.0.8"
HEALTH = b"GET /healthz HTTP/1.0\r\n\r\n"


def text_header(source):
    family, target = ("TCP6", "::1") if ":" in source else ("TCP4", "127.0.0.1")
    return f"PROXY {family} {source} {target} 1234 7420\r\n".encode()


def binary_header(source):
    ip = socket.inet_pton(socket.AF_INET6 if ":" in source else socket.AF_INET, source)
    body = ip + bytes(len(ip)) + struct.pack(">HH", 1234, 7420) + b"\4\0\2hi"  # and an extension
    transport = 0x21 if ":" in source else 0x11
    return b"\r\n\r\n\0\r\nQUIT\n" + struct.pack(">BBH", 0x21, transport, len(body)) + body


def proxied_server(*arguments):
    return Server("--proxies", f"fd00::/8, {PROXY}", "--http", "127.0.0.1:0", "--quiet", *arguments,
                  token="t")


def addresses(server):
    return [client["address"] for client in server.json("/v1/clients")["clients"]]


def reply(address, source, *pieces):
    with connect(address, source=source) as connection, contextlib.suppress(ConnectionError):
        for piece in pieces:
            time.sleep(0.02)
            connection.sendall(piece)
        return connection.recv(12)
    return b""


@pytest.mark.parametrize("header", [text_header, binary_header])
def test_a_named_proxy_gives_the_real_address(header):
    with proxied_server() as server, contextlib.ExitStack() as stack:
        for source in ("192.0.2.1", "2001:db8::1", "::ffff:192.0.2.2"):
            stack.enter_context(RawClient(server.stream, header(source) + GREETING, source=PROXY))
        assert addresses(server) == ["192.0.2.1:1234", "[2001:db8::1]:1234", "192.0.2.2:1234"]

        start = header("192.0.2.1")
        for port in (server.admin, server.ready["http"]):
            assert reply(port, PROXY, start[:3], start[3:20], start[20:] + HEALTH).endswith(b"200")


def test_nobody_else_may_give_one_nor_may_a_proxys_client():
    header = text_header("192.0.2.1")
    with proxied_server() as server:
        for source, start in [(STRANGER, header), (PROXY, header * 2)]:
            with RawClient(server.stream, start + GREETING, source=source) as client:
                assert client.goodbye()[0] == 2
            assert not reply(server.ready["http"], source, start + HEALTH).endswith(b"200")
    with Server() as server, RawClient(server.stream, header + GREETING) as client:
        assert client.goodbye()[0] == 2


def test_a_proxys_host_is_still_a_client_however_many_of_its_connections_are_silent():
    with proxied_server() as server, contextlib.ExitStack() as stack:
        for _ in range(300):
            stack.enter_context(connect(server.stream, source=PROXY))
        client = stack.enter_context(RawClient(server.stream, source=PROXY))
        assert addresses(server) == ["%s:%d" % client.socket.getsockname()]
        assert reply(server.admin, PROXY, HEALTH).endswith(b"200")


def test_a_bad_header_is_refused_and_counted():
    with proxied_server() as server:
        assert reply(server.admin, PROXY, b"PROXY TCP4 nonsense\r\n" + HEALTH) == b""
        assert server.json("/v1/stats")["refused"]["proxy"] == 1


@pytest.mark.parametrize("first, second, is_another", [
    ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", False),
    ("2001:db8:0:1::1", "2001:db8:0:0::1", True),
    ("192.0.2.1", "::ffff:192.0.2.1", False),
    ("::ffff:192.0.2.1", "::ffff:192.0.2.2", True),
])
def test_seats_are_shared_between_real_addresses_and_ipv6_by_prefix(first, second, is_another):
    with proxied_server("--max-clients", 2) as server, contextlib.ExitStack() as stack:
        clients = [stack.enter_context(RawClient(server.stream, binary_header(source) + GREETING,
                                                 source=PROXY))
                   for source in (first, first, second)]
        assert (clients[2].kind == WELCOME) == is_another


def test_http_seats_are_shared_between_real_addresses():
    with proxied_server("--max-http-connections", 4) as server, contextlib.ExitStack() as stack:
        connections = []
        for source in ["192.0.2.1"] + ["192.0.2.2"] * 20:
            connections.append(stack.enter_context(connect(server.ready["http"], source=PROXY)))
            connections[-1].sendall(text_header(source))
        assert connections[1].recv(1) == b""
        connections[0].sendall(HEALTH)
        assert connections[0].recv(12).endswith(b"200")


def test_a_proxy_is_named_by_its_address():
    result = run("sprawl-server", "--proxies", "haproxy")
    assert result.returncode == 2 and "IP addresses or networks" in result.stderr
