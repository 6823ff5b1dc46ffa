"""Ways for one connection, or one address, to misbehave. Each goes on until its process ends."""
import contextlib
import http.client
import itertools
import multiprocessing
import os
import resource
import selectors
import socket
import struct
import threading
import time

from raw_client import (CANCEL, GREETING, PING, REQUEST, WINDOW, RawClient, connect, key_message,
                        message, square)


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


def far_apart(row):
    """So that nothing the generator remembers helps."""
    return [(level, 7 * row % 30000, 7 * i) for i in range(256) for level in (2, 9)]


def asks_for_costly_chunks(server):
    client = RawClient(server.stream)
    for row in itertools.count():
        client.fetch(far_apart(row))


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


# From here on, each is an address with many connections.
CROWD, CROWD_SIZE = "127.0.0.66", 200


def on_each(connections, work):
    for connection in connections:
        threading.Thread(target=work, args=[connection]).start()


def stream_crowd(server, receive_buffer=None):
    return [RawClient(server.stream, receive_buffer=receive_buffer, source=CROWD)
            for _ in range(CROWD_SIZE)]


def http_crowd(address):
    return [connect(address, source=CROWD) for _ in range(CROWD_SIZE)]


def keep_fetching(server, keys_of_row):
    def fetch(client):
        for row in rows:
            client.fetch(keys_of_row(row))
    rows = itertools.count()
    on_each(stream_crowd(server), fetch)


def keep_getting(server, paths):
    def get(connection):
        while True:
            connection.sendall(f"GET {next(paths)} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            response = http.client.HTTPResponse(connection)
            response.begin()
            response.read()
    on_each(http_crowd(server.ready["http"]), get)


def asks_for_fresh_chunks(server):
    keep_fetching(server, lambda row: square(0, 22, 22 * row, 9000))


def asks_for_far_apart_chunks(server):
    keep_fetching(server, far_apart)


def asks_for_cached_chunks(server):
    """It drops the bytes unparsed, so as to keep up with the server."""
    request = key_message(REQUEST, [(9, 0, 0)] * (WINDOW // 2))
    with RawClient(server.stream, source=CROWD) as client:
        before = client.bytes_received
        client.fetch([(9, 0, 0)] * (WINDOW // 2))
        batch = client.bytes_received - before

    selector, room = selectors.DefaultSelector(), bytearray(1 << 20)
    for client in stream_crowd(server):
        client.send(request * 2)
        selector.register(client.socket, selectors.EVENT_READ, client).data.unread = batch
    while True:
        for key, _ in selector.select():
            key.data.unread -= key.fileobj.recv_into(room, 0, socket.MSG_TRUNC)
            if key.data.unread <= 0:
                key.data.unread += batch
                key.data.send(request)


def floods_with_cancels(server):
    def cancel(client):
        client.send(key_message(REQUEST, [(9, 0, 0)] * WINDOW))
        while True:
            client.send(misses)
    misses = key_message(CANCEL, square(1, 22, 1000)) * 10
    on_each(stream_crowd(server, receive_buffer=4096), cancel)


def asks_for_tiles(server):
    keep_getting(server, map("/v1/chunks/2/{}/0.png".format, itertools.count(step=7)))


def asks_for_gltf(server):
    keep_getting(server, map("/v1/chunks/2/{}/0.glb".format, itertools.count(step=7)))


def floods_with_http(server):
    requests = b"GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1000
    on_each(http_crowd(server.admin), lambda connection: flood(connection, requests))


def connects_and_leaves(server):
    for row in itertools.count():
        with connect(server.stream, source=CROWD) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            connection.sendall(GREETING + key_message(REQUEST, square(2, 4, 7 * row, 9000)))


def takes_every_seat(server):
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    seats = server.json("/v1/stats")["clients"]["limit"]
    clients = [RawClient(server.stream, source=CROWD) for _ in range(seats)]
    while clients:
        time.sleep(3600)


def does_five_things_at_once(server):
    for nuisance in (asks_for_far_apart_chunks, asks_for_cached_chunks, asks_for_gltf,
                     floods_with_http, connects_and_leaves):
        threading.Thread(target=nuisance, args=[server]).start()


CROWDS = [asks_for_fresh_chunks, asks_for_far_apart_chunks, asks_for_cached_chunks,
          floods_with_cancels, asks_for_tiles, asks_for_gltf, floods_with_http, connects_and_leaves,
          takes_every_seat, does_five_things_at_once]


@contextlib.contextmanager
def running(nuisance, server):
    def misbehave():
        threading.excepthook = lambda _: os._exit(1)
        nuisance(server)
        threading.Event().wait()  # its threads go on

    process = multiprocessing.get_context("fork").Process(target=misbehave)
    process.start()
    try:
        yield
        assert process.is_alive(), f"{nuisance.__name__} ended early, so nothing was measured"
    finally:
        process.kill()
        process.join()
