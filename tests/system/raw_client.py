"""A client of the stream that sends just what it is told to, for tests of the server."""
import socket
import struct

import xxhash

from harness import PATIENCE

GREETING = b"SPRAWL\2\0"
REQUEST, CANCEL, POSITION, PING, VIEW, HAVE_PACK = range(1, 7)
WELCOME, CHUNK, CANCELLED, PONG, GOODBYE, VIEW_END = range(0x81, 0x87)
WINDOW = 512
IP_BIND_ADDRESS_NO_PORT = 24
KEY = struct.Struct("<Bii")


def connect(address, receive_buffer=None, source=None):
    host, port = address.rsplit(":", 1)
    connection = socket.socket()
    if receive_buffer:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.settimeout(PATIENCE)
    if source:
        connection.setsockopt(socket.IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, 1)  # or ports run out
        connection.bind((source, 0))
    connection.connect((host, int(port)))
    return connection


def header(kind, size):
    a, b, c, d = start = struct.pack("<I", size << 8 | kind)
    return start + bytes([a ^ b ^ c ^ d])


def message(kind, body=b""):
    data = header(kind, len(body)) + body
    return data + struct.pack("<I", xxhash.xxh3_64_intdigest(data) & 0xffffffff)


def key_message(kind, keys):
    return message(kind, b"".join(KEY.pack(*key) for key in keys))


def square(level, side, x=0, z=0):
    return [(level, x + i, z + j) for i in range(side) for j in range(side)]


class RawClient:
    """Connects, and reads the server's first message into `kind` and `body`."""

    def __init__(self, address, greeting=GREETING, receive_buffer=None, source=None):
        self.open(address, receive_buffer, source)
        self.send(greeting)
        assert self.reader.read(8) == GREETING
        self.bytes_received = 8
        self.receive()

    def open(self, address, receive_buffer, source):
        self.socket = connect(address, receive_buffer, source)
        self.reader = self.socket.makefile("rb")

    def send(self, data):
        self.socket.sendall(data)

    def receive(self):
        """Reads a message, and returns its kind."""
        data = self.reader.read(5)
        data += self.reader.read((struct.unpack("<Ix", data)[0] >> 8) + 4)
        self.kind, self.body = data[0], data[5:-4]
        assert data == message(self.kind, self.body)
        self.bytes_received += len(data)
        return self.kind

    def receive_chunks(self, count):
        chunks = {}
        for _ in range(count):
            assert self.receive() == CHUNK, self.body
            chunks[KEY.unpack_from(self.body)] = self.body[KEY.size:]
        return chunks

    def fetch(self, keys):
        self.send(key_message(REQUEST, keys))
        return self.receive_chunks(len(keys))

    def move_to(self, x, y, z, yaw=0):
        self.send(message(POSITION, struct.pack("<iiih", x, y, z, yaw)) + message(PING))
        assert self.receive() == PONG

    def goodbye(self):
        """Reads to the end of the stream, and returns the code and the reason."""
        while self.kind != GOODBYE:
            self.receive()
        assert self.reader.read() == b""
        return self.body[0], self.body[1:].decode()

    def close(self):
        self.reader.close()
        self.socket.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
