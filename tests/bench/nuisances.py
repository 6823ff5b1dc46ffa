"""Ways for one connection to misbehave. Each goes on until its process is ended."""
import contextlib
import http.client
import itertools
import multiprocessing
import threading
import time

from raw_client import (CANCEL, PING, REQUEST, WINDOW, RawClient, connect, key_message, message,
                        square)


def discard_replies(connection):
    def discard():
        while connection.recv(1 << 20):
            pass
    threading.Thread(target=discard, daemon=True).start()


def flood(connection, data):
    discard_replies(connection)
    while True:
        connection.sendall(data)


def get_forever(address, paths):
    connection = http.client.HTTPConnection(address)
    for path in paths:
        connection.request("GET", path)
        connection.getresponse().read()


def does_nothing(server):
    time.sleep(3600)


def stops_reading(server):
    client = RawClient(server.stream)
    client.send(key_message(REQUEST, square(1, 22)))
    time.sleep(3600)


def floods_pings(server):
    flood(RawClient(server.stream).socket, message(PING) * 100000)


def floods_cancels(server):
    client = RawClient(server.stream, receive_buffer=4096)
    client.send(key_message(REQUEST, square(1, 22)))
    misses = key_message(CANCEL, square(1, 22, 1000)) * 100
    while True:
        client.send(misses)


def floods_cached_requests(server):
    client = RawClient(server.stream)
    while True:
        client.fetch([(0, 0, 0)] * WINDOW)


def asks_for_costly_chunks(server):
    """Far apart, so that nothing the generator remembers helps."""
    client = RawClient(server.stream)
    for row in itertools.count():
        client.fetch([(level, 7 * row % 30000, 7 * i) for i in range(256) for level in (2, 9)])


def asks_for_costly_tiles(server):
    get_forever(server.ready["http"], (f"/v1/chunks/{level}/{7 * i}/0.png"
                                       for i in itertools.count() for level in (2, 9)))


def asks_for_costly_gltf(server):
    get_forever(server.ready["http"], (f"/v1/chunks/2/{7 * i}/0.glb" for i in itertools.count()))


def floods_the_admin_port(server):
    flood(connect(server.admin), b"GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1000)


def stops_reading_http(server):
    connection = connect(server.ready["http"])
    connection.sendall(b"GET /v1/chunks/2/0/0.glb HTTP/1.1\r\nHost: localhost\r\n\r\n" * 100)
    time.sleep(3600)


ALL = [does_nothing, stops_reading, floods_pings, floods_cancels, floods_cached_requests,
       asks_for_costly_chunks, asks_for_costly_tiles, asks_for_costly_gltf, floods_the_admin_port,
       stops_reading_http]


@contextlib.contextmanager
def running(nuisance, server):
    process = multiprocessing.get_context("fork").Process(target=nuisance, args=[server])
    process.start()
    try:
        yield
        assert process.is_alive(), f"{nuisance.__name__} ended early, so nothing was measured"
    finally:
        process.kill()
        process.join()
