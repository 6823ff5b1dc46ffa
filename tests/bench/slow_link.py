"""A relay on loopback that gives one connection a long link's delay and bandwidth."""
import contextlib
import queue
import socket
import threading
import time

from raw_client import connect


def in_background(function, *arguments):
    def run():
        with contextlib.suppress(OSError):
            function(*arguments)
    threading.Thread(target=run, daemon=True).start()


def carry(source, sink, delay, bytes_a_second):
    in_flight = queue.SimpleQueue()

    def deliver():
        for due, data in iter(in_flight.get, None):
            time.sleep(max(due - time.monotonic(), 0))
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)

    in_background(deliver)
    free_at = 0
    while data := source.recv(4096):
        free_at = max(free_at, time.monotonic()) + len(data) / bytes_a_second
        in_flight.put((free_at + delay, data))
    in_flight.put(None)


@contextlib.contextmanager
def slow_link(address, round_trip, bytes_a_second):
    """Yields the address to connect to."""
    def relay():
        near, _ = listener.accept()
        near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        time.sleep(round_trip)  # TCP's own handshake
        far = connect(address)
        in_background(carry, near, far, round_trip / 2, bytes_a_second)
        carry(far, near, round_trip / 2, bytes_a_second)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        in_background(relay)
        yield "%s:%d" % listener.getsockname()
