"""The stream, over real sockets: plain, and as a WebSocket."""
import contextlib
import random
import signal
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import PATIENCE, Server, wait_until
from raw_client import (CANCEL, CANCELLED, CHUNK, GREETING, KEY, PING, REQUEST, WELCOME, WINDOW,
                        RawClient, key_message, message, square)
from websocket_client import WebSocketClient, answer_to, handshake

KEYS = [key for level in (0, 2, 3, 9) for key in square(level, 2, -1, -1)]
CHEAP = 4  # a level whose chunks take little time to make
A_LOT = [(9, 0, 0)] * WINDOW  # megabytes, for the price of one chunk


@pytest.fixture(params=[(RawClient, "stream"), (WebSocketClient, "admin")], ids=["tcp", "ws"])
def join(request):
    client, port = request.param
    return lambda server, *more, **named: client(server.ready[port], *more, **named)


def stats(server):
    return server.json("/v1/stats")


def stall(server, client):
    """Asks for far more than the sockets hold, reads none of it, and waits for the jam."""
    client.send(key_message(REQUEST, A_LOT))
    sent = []
    wait_until(lambda: sent.append(stats(server)["chunks"]["sent"]) or sent[-1] and
               sent[-10:] == [sent[-1]] * 10)


@pytest.mark.threads
def test_order_workers_company_and_cache_do_not_change_a_byte():
    with Server("--threads", 1, "--cache-mb", 0) as server, RawClient(server.stream) as client:
        assert client.kind == WELCOME
        assert f"{struct.unpack_from('<Q', client.body)[0]:016x}" == server.world
        alone = client.fetch(KEYS)
        assert len(set(alone.values())) == len(KEYS)

    def fetch_shuffled(seed):
        with RawClient(server.stream) as client:
            return client.fetch(random.Random(seed).sample(KEYS, len(KEYS)))

    with Server("--threads", 4) as server, ThreadPoolExecutor(8) as pool:
        assert list(pool.map(fetch_shuffled, range(8))) == [alone] * 8
        assert fetch_shuffled(8) == alone
        assert server.request("/v1/chunks/2/-1/0").body == alone[2, -1, 0]
        assert stats(server)["chunks"]["generated"] == len(KEYS)


@pytest.mark.threads
def test_teleports_end_with_every_chunk_and_the_counters_agree(join):
    here, there = square(CHEAP, 8), square(CHEAP, 8, 100)
    with Server() as server, join(server) as client:
        client.send(key_message(REQUEST, here) + key_message(CANCEL, here) +
                    key_message(REQUEST, there) + key_message(CANCEL, there) +
                    key_message(REQUEST, here))
        chunks, cancelled = [], []
        while len(chunks) + len(cancelled) < 3 * len(here):
            if client.receive() == CHUNK:
                chunks.append(KEY.unpack_from(client.body))
            else:
                assert client.kind == CANCELLED
                cancelled += KEY.iter_unpack(client.body)
        assert set(here) <= set(chunks) and cancelled

        seen = stats(server)
        assert seen["chunks"]["sent"] == len(chunks)
        assert seen["chunks"]["cancelled"] == len(cancelled)
        assert seen["chunks"]["queued"] == 0
        assert seen["net"]["bytes_sent"] == client.bytes_received
        assert sum(seen["chunks"]["by_level"]) == seen["chunks"]["by_level"][CHEAP] > 0


@pytest.mark.threads
def test_clients_that_vanish_leave_nothing_behind(join):
    with Server("--cache-mb", 0) as server:
        for x in range(10):
            with join(server) as client:
                client.send(key_message(REQUEST, square(CHEAP, 10, x)))
                client.receive()
        wait_until(lambda: stats(server)["clients"]["connected"] == 0)
        assert stats(server)["chunks"]["queued"] == stats(server)["cache"]["bytes"] == 0


def test_a_client_that_stops_reading_is_sent_little_and_holds_up_nobody(join):
    with Server(token="t") as server, join(server, receive_buffer=4096) as slow:
        stall(server, slow)
        slow.send(message(PING) * 50000)
        with join(server) as other:
            assert len(other.fetch(square(CHEAP, 2))) == 4
        assert server.json("/v1/clients")["clients"][0]["bytes_sent"] < 200000

        kinds = []
        while kinds.count(CHUNK) < WINDOW:
            kinds.append(slow.receive())
        assert len(kinds) < 2 * WINDOW


def refusals(server):
    return {reason: count for reason, count in stats(server)["refused"].items() if count}


def test_each_refusal_gives_its_reason_is_counted_and_frees_its_seat(join):
    with Server("--max-clients", 1) as server, contextlib.ExitStack() as left_open:
        for greeting, code, reason in [
                (b"GET / HTTP/1.1\r\n\r\n", 2, "only Sprawl's stream protocol"),
                (b"SPRAWL\1\0", 1, "protocol 2, and the client 1"),
                (GREETING + message(PING)[:-1] + b"?", 131, "damaged"),
                (GREETING + key_message(REQUEST, [(10, 0, 0)]), 2, "10/0/0 is outside"),
                (GREETING + key_message(REQUEST, A_LOT) * 20, 3, "512")]:
            client = left_open.enter_context(join(server, greeting))
            assert client.goodbye()[0] == code and reason in client.goodbye()[1]
        with join(server) as first, join(server) as second:
            assert first.kind == WELCOME
            assert second.goodbye() == (128, "the server is full (--max-clients 1)")
        assert refusals(server) == {"malformed": 3, "version": 1, "window": 1, "full": 1}


@pytest.mark.parametrize("option, greeting, reason", [
    ("--handshake-seconds", b"SPR", "no greeting came for 1 s"),
    ("--idle-seconds", GREETING, "no message came for 1 s")], ids=["handshake", "idle"])
def test_silence_runs_out_of_time(join, option, greeting, reason):
    with Server(option, 1) as server, join(server, greeting) as client:
        assert client.goodbye() == (129, reason)
        assert refusals(server) == {"timeout": 1}


def test_the_operator_sees_a_client_and_can_remove_it(join):
    with (Server(token="t") as server, join(server) as first,
          join(server) as second):
        first.fetch(square(CHEAP, 1))
        first.move_to(-5, 60, 1_000_000_000, yaw=90)
        one, two = server.json("/v1/clients")["clients"]
        assert (one["position"], one["yaw"], two["position"]) == ([-5, 60, 10**9], 90, None)
        assert (one["chunks_sent"], one["bytes_sent"]) == (1, first.bytes_received)
        assert one["address"] == "%s:%d" % first.socket.getsockname()
        assert abs(int(one["id"], 16) - int(two["id"], 16)) > 1000
        assert [c["id"] for c in server.json("/v1/clients?offset=1")["clients"]] == [two["id"]]

        assert server.request(f"/v1/clients/{one['id']}", "DELETE").status == 200
        assert server.request(f"/v1/clients/{one['id']}", "DELETE").status == 404
        assert first.goodbye()[0] == 4
        assert second.fetch(square(CHEAP, 1))


@pytest.mark.threads
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_answers_what_is_open_and_then_exits(join, number):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # should the tests run under nohup
    with Server("--drain-seconds", PATIENCE) as server:
        with join(server, receive_buffer=4096) as client:
            stall(server, client)
            assert server.request("/healthz").status == 200
            server.process.send_signal(number)
            wait_until(lambda: server.request("/healthz").status == 503)
            server.process.send_signal(signal.SIGHUP)
            with pytest.raises(ConnectionError):
                RawClient(server.stream)
            assert answer_to(server.admin, handshake(server.admin))[0] == 503
            client.receive_chunks(WINDOW)
            assert client.goodbye() == (130, "the server is shutting down")
        assert server.process.wait(PATIENCE) == 0


def test_under_nohup_a_hangup_is_ignored():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    with Server() as server:
        signal.signal(signal.SIGHUP, before)
        server.process.send_signal(signal.SIGHUP)
        assert [server.request("/healthz").status for _ in range(3)] == [200] * 3


@pytest.mark.parametrize("seconds, signals", [(0, []), (3600, [signal.SIGINT])])
def test_a_stuck_client_cannot_prevent_the_exit(join, seconds, signals):
    with Server("--drain-seconds", seconds) as server:
        with join(server, receive_buffer=4096) as client:
            stall(server, client)
            for number in [signal.SIGTERM, *signals]:
                server.process.send_signal(number)
            assert server.process.wait(PATIENCE) == 0
