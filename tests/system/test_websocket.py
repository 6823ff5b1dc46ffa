"""What is particular to the stream over a WebSocket. test_stream.py runs over one too."""
import contextlib
import random
import socket
import struct
import subprocess

import pytest

from harness import Server, wait_until
from raw_client import (GREETING, PING, PONG, REQUEST, WELCOME, RawClient, connect,
                        key_message, message, square)
from websocket_client import (BINARY, CLOSE, CONTINUATION, FINAL, NONCE, PING_FRAME, PONG_FRAME,
                              TEXT, WebSocketClient, answer_to, frame, handshake, read_head)

KEYS = square(4, 3)
OPTIONAL = 0x40


@pytest.fixture(scope="module")
def server():
    with Server("--http", "127.0.0.1:0", "--proxies", "127.0.0.9", "--origins",
                "HTTPS://Friend.example:443/, http://localhost:8000", token="t") as server:
        server.http = server.ready["http"]
        yield server


def test_frames_may_cut_the_stream_anywhere_with_pings_between(server):
    dice, wire, pings = random.Random(1), b"", []
    data = key_message(REQUEST, KEYS)
    for i, byte in enumerate(data):
        first = BINARY if i % 7 == 0 else CONTINUATION
        wire += frame(bytes([byte]), first) + frame(b"", CONTINUATION | FINAL * (i % 7 == 6))
        if dice.random() < 0.2:
            pings.append(dice.randbytes(dice.choice([0, 9, 125])))
            wire += frame(pings[-1], FINAL | PING_FRAME) + frame(b"unasked", FINAL | PONG_FRAME)

    with WebSocketClient(server.http) as client, RawClient(server.stream) as plain:
        for byte in wire:
            client.socket.send(bytes([byte]))
        assert client.receive_chunks(len(KEYS)) == plain.fetch(KEYS)
        assert client.reader.pongs == pings[:len(client.reader.pongs)] != []


def test_a_frame_of_any_size_is_obeyed_as_it_comes(server):
    with WebSocketClient(server.http) as client:
        data = message(OPTIONAL, bytes(4000)) * 50 + message(PING)
        client.socket.sendall(frame(data, size=2 ** 31 - 1))
        assert client.receive() == PONG


def test_frames_may_come_with_the_handshake(server):
    opening = handshake(server.http) + frame(GREETING + key_message(REQUEST, KEYS))
    with WebSocketClient(server.http, b"", opening) as client:
        assert len(client.receive_chunks(len(KEYS))) == len(KEYS)


def test_a_close_is_echoed_and_frees_the_client(server):
    with WebSocketClient(server.http) as client:
        client.socket.sendall(frame(struct.pack(">H", 4321), FINAL | CLOSE))
        assert client.close_code() == 4321
        wait_until(lambda: not server.json("/v1/clients")["clients"])


@pytest.mark.parametrize("wire, code", [
    (frame(b"text", FINAL | TEXT), 1003),
    (bytes([FINAL | BINARY, 1, 0]), 1002),
    (frame(b"x", FINAL | 0x40 | BINARY), 1002),
    (frame(b"x", FINAL | 3), 1002),
    (frame(b"x", FINAL | CONTINUATION), 1002),
    (frame(b"", BINARY) + frame(b"", BINARY), 1002),
    (frame(struct.pack(">H", 999), FINAL | CLOSE), 1002),
    (frame(b"x", size=2 ** 62), 1009),
    (frame(bytes(126), FINAL | PING_FRAME), 0),
    (frame(b"x", PING_FRAME), 0),
], ids=["text", "unmasked", "reserved-bit", "reserved-opcode", "nothing-to-continue", "unfinished",
        "bad-code", "huge", "long-ping", "cut-ping"])
def test_a_bad_frame_is_counted_and_closes_the_connection(server, wire, code):
    before = server.json("/v1/stats")["refused"]["malformed"]
    with WebSocketClient(server.http) as client:
        client.socket.sendall(wire)
        if code == 1003:
            assert client.goodbye() == (2, "the stream goes in binary messages, and not in text")
        assert client.close_code() == code
    assert server.json("/v1/stats")["refused"]["malformed"] == before + 1


def test_pings_that_are_never_read_do_not_pile_up(server):
    count = 20000
    with WebSocketClient(server.http, receive_buffer=4096) as client:
        client.socket.sendall(frame(bytes(125), FINAL | PING_FRAME) * count +
                              frame(b"last", FINAL | PING_FRAME))
        client.send(key_message(REQUEST, KEYS[:1]))
        wait_until(lambda: server.json("/v1/stats")["chunks"]["queued"])
        client.receive_chunks(1)
        assert client.reader.pongs[-1] == b"last" and len(client.reader.pongs) < count / 10


@pytest.mark.parametrize("headers, status", [
    ({"Connection": "UPGRADE", "Upgrade": "h2c, WebSocket", "Sec_WebSocket_Key": NONCE + " "}, 101),
    ({"Connection": "keep-alive\r\nConnection: upgrade"}, 101),
    ({"Sec_WebSocket_Extensions": "permessage-deflate", "Sec_WebSocket_Protocol": "chat"}, 101),
    ({"Connection": "upgraded"}, 426),
    ({"Upgrade": None}, 426),
    ({"Sec_WebSocket_Version": 8}, 426),
    ({"Sec_WebSocket_Key": None}, 400),
    ({"Sec_WebSocket_Key": "c2hvcnQ="}, 400),
    ({"Sec_WebSocket_Key": "A" * 24}, 400),
    ({"Sec_WebSocket_Key": NONCE + "A"}, 400),
    ({"Content_Length": 5}, 413),
])
def test_the_handshake_is_checked(server, headers, status):
    got, reply = answer_to(server.http, handshake(server.http, **headers))
    assert got == status
    assert reply["Sec-WebSocket-Version"] == ("13" if status == 426 else None)
    assert reply["Sec-WebSocket-Extensions"] is reply["Sec-WebSocket-Protocol"] is None


@pytest.mark.parametrize("old, new", [(b"GET", b"HEAD"), (b"HTTP/1.1", b"HTTP/1.0")])
def test_only_a_get_of_http_1_1_is_upgraded(server, old, new):
    assert answer_to(server.http, handshake(server.http).replace(old, new))[0] == 426


@pytest.mark.parametrize("port", ["admin", "http"])
@pytest.mark.parametrize("origin, host, more, status", [
    ("http://localhost:7", "LocalHost:7", {}, 101),
    ("http://[::1]:7", "[::1]:7", {}, 101),
    ("http://192.0.2.7:7", "192.0.2.7:7", {}, 101),
    ("https://friend.example", "localhost:7", {}, 101),
    ("http://localhost:8000", "localhost:7", {}, 101),
    ("http://friend.example:443", "localhost:7", {}, 403),
    ("https://friend.example.other.example", "localhost:7", {}, 403),
    ("http://localhost:8001", "localhost:7", {}, 403),
    ("null", "localhost:7", {}, 403),
    ("", "localhost:7", {}, 403),
    # Behind a proxy.
    ("https://world.example", "world.example:443", {}, 101),
    ("http://world.example", "world.example", {"X_Forwarded_For": "192.0.2.1"}, 101),
    ("http://world.example", "localhost:7", {"X_Forwarded_Host": "world.example, inner"}, 101),
    ("https://other.example", "world.example", {"X_Forwarded_Host": "world.example"}, 403),
    # A site that has pointed its own name at this machine.
    ("http://other.example:7", "other.example:7", {}, 403),
])
def test_only_our_own_pages_and_those_allowed_may_open_it(server, port, origin, host, more, status):
    assert answer_to(server.ready[port], handshake(host, Origin=origin, **more))[0] == status


def test_the_operator_hears_of_a_refused_page_and_can_allow_all():
    opening = handshake("localhost", Origin="https://other.example\x1b")
    with Server(stderr=subprocess.PIPE) as server:
        assert answer_to(server.admin, opening)[0] == 403
        assert server.json("/v1/stats")["refused"]["http_access"] == 1
    assert "page of https://other.example?: it is not in --origins" in server.process.stderr.read()
    with Server(env={"SPRAWL_ORIGINS": "*"}) as server:
        assert answer_to(server.admin, opening)[0] == 101


def test_a_proxys_header_names_the_client(server):
    opening = (b"PROXY TCP4 192.0.2.1 192.0.2.2 1234 80\r\n" +
               handshake("world.example", Origin="http://world.example"))
    with WebSocketClient(server.http, opening=opening, source="127.0.0.9"):
        assert server.json("/v1/clients")["clients"][-1]["address"] == "192.0.2.1:1234"


def test_it_shares_the_streams_seats_between_addresses_and_holds_none_of_the_ports():
    with (Server("--max-clients", 8, "--max-http-connections", 2) as server,
          contextlib.ExitStack() as stack):
        def join(source, client=WebSocketClient, address=server.admin):
            return stack.enter_context(client(address, source=source))

        crowd = [join("127.0.0.66") for _ in range(8)]
        assert {client.kind for client in crowd} == {WELCOME}
        assert join("127.0.0.66", RawClient, server.stream).goodbye()[0] == 128
        assert join("127.0.0.77", RawClient, server.stream).fetch(KEYS)
        assert join("127.0.0.78").fetch(KEYS)
        assert [client.goodbye()[0] for client in crowd[:2]] == [128, 128]
        assert all(client.fetch(KEYS) for client in crowd[2:])


@pytest.mark.threads
def test_handshakes_that_are_abandoned_or_open_at_the_exit_leave_nothing_behind():
    with contextlib.ExitStack() as stack, Server("--drain-seconds", 0) as server:
        opening = handshake(server.admin) + frame(GREETING + key_message(REQUEST, KEYS * 50))
        for i in range(128):
            connection = stack.enter_context(connect(server.admin))
            connection.sendall(opening)
            if i % 4 == 1:
                assert read_head(stack.enter_context(connection.makefile("rb")))[0] == 101
            elif i % 4:
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                connection.close()
        wait_until(lambda: server.json("/v1/stats")["clients"]["connected"] == 64)
