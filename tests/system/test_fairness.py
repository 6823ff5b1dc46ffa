"""One address cannot shut out another. Order and counts are checked here, times in the bench."""
import contextlib
import http.client
import json
import select
import signal

import pytest

from harness import Server, wait_until
from raw_client import REQUEST, WELCOME, RawClient, connect, key_message, square

GREEDY, MODEST = "127.0.0.66", "127.0.0.77"
GLB = "/v1/chunks/3/0/0.glb"
REPLY_MEMORY = 16 << 20


@pytest.fixture
def stack():
    with contextlib.ExitStack() as stack:
        yield stack


@contextlib.contextmanager
def stopped(server):
    """Whatever is sent meanwhile arrives at once."""
    server.process.send_signal(signal.SIGSTOP)
    yield
    server.process.send_signal(signal.SIGCONT)


def join(stack, server, source, count=1):
    return [stack.enter_context(RawClient(server.stream, source=source)) for _ in range(count)]


def ask(stack, server, source, *paths):
    """Sends requests on one connection, and reads nothing."""
    connection = stack.enter_context(connect(server.admin, 4096, source))
    connection.sendall("".join(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n"
                               for path in paths).encode())
    return connection


def reply_on(connection):
    """With its headers read."""
    response = http.client.HTTPResponse(connection)
    response.begin()
    return response


def stats(server):
    return server.json("/v1/stats")


@pytest.mark.threads
def test_the_workers_serve_addresses_before_connections(stack):
    server = stack.enter_context(Server("--threads", 1, "--quiet"))
    crowd, (lone,) = join(stack, server, GREEDY, 200), join(stack, server, MODEST)
    with stopped(server):
        for i, client in enumerate(crowd):
            client.send(key_message(REQUEST, square(4, 8, 8 * i)))
        lone.send(key_message(REQUEST, square(4, 6, -8)))
    lone.receive_chunks(36)
    assert stats(server)["chunks"]["sent"] < 100 * 36  # by connections it would be 200 times


def test_the_loop_serves_addresses_before_connections(stack):
    server = stack.enter_context(Server("--quiet"))
    crowd, (lone,) = join(stack, server, GREEDY, 200), join(stack, server, MODEST)
    lone.fetch([(9, 0, 0)])
    cached = key_message(REQUEST, [(9, 0, 0)] * 8)
    with stopped(server):
        for client in [*crowd, lone]:
            client.send(cached)
        figures = ask(stack, server, MODEST, "/v1/stats")
    lone.receive_chunks(8)
    assert json.load(reply_on(figures))["chunks"]["sent"] < 100 * 8


def test_an_address_may_take_every_seat_until_another_wants_some(stack):
    server = stack.enter_context(Server("--max-clients", 6, "--quiet", token="t"))
    *seated, refused = join(stack, server, GREEDY, 7)
    assert {client.kind for client in seated} == {WELCOME} and refused.goodbye()[0] == 128

    seated[0].move_to(0, 0, 0)
    *welcomed, refused = join(stack, server, MODEST, 4)
    assert {client.kind for client in welcomed} == {WELCOME} and refused.goodbye()[0] == 128
    assert [client.goodbye()[0] for client in seated[1:4]] == [128] * 3  # the longest silent
    assert join(stack, server, GREEDY)[0].goodbye()[0] == 128
    assert [client["address"].split(":")[0] for client in server.json("/v1/clients")["clients"]
            ] == [GREEDY] * 3 + [MODEST] * 3


def test_seats_that_never_greet_give_way_too(stack):
    server = stack.enter_context(Server("--max-clients", 5, "--quiet"))
    for _ in range(200):
        stack.enter_context(connect(server.stream, source=GREEDY))
    assert join(stack, server, MODEST)[0].fetch(square(9, 1))


@pytest.mark.parametrize("source", [MODEST, GREEDY])
def test_silent_connections_cut_no_download(stack, source):
    server = stack.enter_context(Server("--max-http-connections", 20))
    download = reply_on(ask(stack, server, source, GLB))
    for _ in range(100):
        stack.enter_context(connect(server.admin, source=GREEDY))
    assert stats(server)["refused"]["http_full"] > 80
    assert download.read() == server.request(GLB).body


def test_silent_connections_cut_no_spare_connection_of_another_address(stack):
    server = stack.enter_context(Server("--max-http-connections", 20))
    spare = ask(stack, server, MODEST)
    for _ in range(100):
        stack.enter_context(connect(server.admin, source=GREEDY))
    assert stats(server)["refused"]["http_full"] > 80
    spare.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
    assert reply_on(spare).status == 200


@pytest.mark.threads
def test_waiting_requests_give_way_to_another_address(stack):
    server = stack.enter_context(Server("--max-http-connections", 60, "--threads", 1))
    crowd = [ask(stack, server, GREEDY, *(f"/v1/chunks/4/{x}/{z}.png" for z in range(3)))
             for x in range(50)]
    select.select(crowd, [], [])
    lone = [ask(stack, server, MODEST, f"/v1/chunks/4/{x}/-9.png") for x in range(20)]
    assert [reply_on(connection).status for connection in lone].count(200) >= 14
    assert stats(server)["refused"]["http_busy"]


def fill_reply_memory(stack, server):
    count = REPLY_MEMORY // len(server.request(GLB).body) + 1
    unread = [reply_on(ask(stack, server, GREEDY, GLB)) for _ in range(count)]
    assert {response.status for response in unread} == {200}
    return unread


def count_cut(responses):
    cut = 0
    for response in responses:
        try:
            response.read()
        except (http.client.IncompleteRead, ConnectionError):
            cut += 1
    return cut


def test_unread_replies_give_way_to_another_address(stack):
    server = stack.enter_context(Server())
    expected = server.request(GLB).body
    unread = fill_reply_memory(stack, server)
    downloads = [reply_on(ask(stack, server, MODEST, GLB)) for _ in range(3)]
    for _ in range(20):
        reply_on(ask(stack, server, GREEDY, GLB))
    assert server.request("/metrics").status == 200
    assert [response.read() for response in downloads] == [expected] * 3
    assert count_cut(unread) >= 3


def test_a_stalled_reply_gives_way_to_its_own_address_and_a_moving_one_does_not(stack):
    server = stack.enter_context(Server())
    moving, *stalled = fill_reply_memory(stack, server)
    wait_until(lambda: moving.read(2048) and
               reply_on(ask(stack, server, GREEDY, GLB)).status == 200)
    assert (count_cut([moving]), count_cut(stalled)) == (0, 1)
