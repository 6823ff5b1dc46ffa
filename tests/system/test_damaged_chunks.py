"""An export through a proxy that flips one bit of one chunk."""
import random
import socket
import socketserver
import struct
import threading
from contextlib import contextmanager, suppress

import pytest

from harness import Server, run
from raw_client import CHUNK, GREETING, KEY, connect, message

HEADER, CHECKSUM = 5, 4


def relay(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


@contextmanager
def proxy(address, seed, reseals):
    """Spoils the first chunk. One that reseals gives its message a checksum that fits again, as
    would a server whose memory had failed."""
    unspoilt = threading.Semaphore()

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with connect(address) as server, server.makefile("rb") as stream, suppress(OSError):
                threading.Thread(target=relay, args=(self.request, server), daemon=True).start()
                self.request.sendall(stream.read(len(GREETING)))
                while len(data := bytearray(stream.read(HEADER))) == HEADER:
                    data += stream.read((struct.unpack("<Ix", data)[0] >> 8) + CHECKSUM)
                    if data[0] == CHUNK and unspoilt.acquire(blocking=False):
                        dice = random.Random(seed)
                        at = dice.randrange(HEADER + KEY.size, len(data) - CHECKSUM)
                        data[at] ^= 1 << dice.randrange(8)
                        data = message(CHUNK, data[HEADER:-CHECKSUM]) if reseals else data
                    self.request.sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=(0.01,)).start()
        try:
            yield "{}:{}".format(*listener.server_address)
        finally:
            listener.shutdown()
    assert not unspoilt.acquire(blocking=False)


@pytest.fixture(scope="module")
def server():
    with Server("--preset", "terrain") as running:
        yield running


def export(server, address, path):
    x, _, z = server.json("/v1/world")["spawn"]
    return run("sprawl", "export", address, f"--area={x},{z},{x + 16},{z + 16}", "--out", path)


def test_damage_on_the_way_is_made_good(server, tmp_path):
    assert export(server, server.stream, tmp_path / "straight.glb").returncode == 0
    with proxy(server.stream, 0, reseals=False) as address:
        done = export(server, address, tmp_path / "proxied.glb")
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "proxied.glb").read_bytes() == (tmp_path / "straight.glb").read_bytes()


@pytest.mark.parametrize("seed", range(6))
def test_a_damaged_chunk_in_a_sound_message_ends_the_export(server, tmp_path, seed):
    with proxy(server.stream, seed, reseals=True) as address:
        done = export(server, address, tmp_path / "out.glb")
    assert done.returncode == 1 and "checksum is wrong" in done.stderr
    assert not list(tmp_path.iterdir())
