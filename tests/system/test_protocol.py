"""The commands on a stream that a relay watches, or damages."""
import contextlib
import select
import socketserver
import threading

import pytest

from harness import Server, run
from raw_client import GREETING, HAVE_PACK, REQUEST, VIEW, connect


@pytest.fixture(scope="module")
def server():
    with Server("--seed", "relayed") as running:
        yield running


@contextlib.contextmanager
def relay(server, hold_until=0, flip_at=None):
    """Yields its address, and what each connection has sent. Nothing goes on before a client has
    sent `hold_until` bytes, and one bit of the first connection's answers is flipped."""
    sent = []

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            client, ours, answered = self.request, bytearray(), 0
            flip = -1 if sent or flip_at is None else flip_at
            sent.append(ours)
            with connect(server.stream) as upstream, contextlib.suppress(ConnectionError):
                while True:
                    sources = [client, upstream] if len(ours) >= hold_until else [client]
                    source = select.select(sources, [], [])[0][0]
                    if not (data := bytearray(source.recv(1 << 16))):
                        return
                    if source is client:
                        ours += data
                        upstream.sendall(data)
                        continue
                    if 0 <= flip - answered < len(data):
                        data[flip - answered] ^= 4
                    answered += len(data)
                    client.sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.01]).start()
        try:
            yield "%s:%d" % listener.server_address, sent
        finally:
            listener.shutdown()


def kinds(stream):
    at = len(GREETING)
    while at < len(stream):
        yield stream[at]
        at += 9 + int.from_bytes(stream[at + 1:at + 4], "little")


@pytest.mark.parametrize("pose", [[], ["--look", "10,-20,5"], ["--at", "-900,400,77"]])
def test_a_capture_asks_once_and_before_it_has_heard_anything(server, tmp_path, pose):
    opening = len(GREETING) + 17  # with HAVE_PACK
    with relay(server, hold_until=opening + 1) as (address, sent):
        result = run("sprawl", "capture", address, *pose, "--size", "64x36", "--quality", "low",
                     "--view-distance", 2000, "--out", tmp_path / "a.png")
    assert result.returncode == 0, result.stderr
    first, second, *rest = kinds(sent[0])
    assert (first, second) == (HAVE_PACK, VIEW) and REQUEST not in rest


def test_a_flipped_bit_gives_the_right_export_or_a_failure(server, tmp_path):
    def export(address):
        path = tmp_path / "a.glb"
        result = run("sprawl", "export", address, "--area", "0,0,64,64", "--out", path)
        return result, path.read_bytes()

    _, right = export(server.stream)
    opening = 55 + len(server.json("/v1/world")["recipe"]) + 1  # the greeting and WELCOME
    for place in (opening + 1, opening + 7, 300):  # a chunk's size, its key and its bytes
        with relay(server, flip_at=place) as (address, sent):
            result, file = export(address)
        assert (result.returncode, len(sent), file == right) == (0, 2, True), result.stderr
    with relay(server, flip_at=15) as (address, _):  # the world's id
        result, _ = export(address)
    assert result.returncode == 1 and "damaged" in result.stderr
