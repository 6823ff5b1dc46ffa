"""The raw client inside WebSocket frames, written from RFC 6455 alone."""
import http.client
import io
import struct

from raw_client import GREETING, RawClient, connect

CONTINUATION, TEXT, BINARY, CLOSE, PING_FRAME, PONG_FRAME, FINAL = 0, 1, 2, 8, 9, 10, 0x80
NONCE, ACCEPT = "dGhlIHNhbXBsZSBub25jZQ==", "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="  # the RFC's example
MASK = b"\x37\xfa\x21\x3d"


def handshake(host, path="/v1/stream", **headers):
    """An underscore in a header's name is a dash, and None leaves the header out."""
    headers = {"Host": host, "Connection": "keep-alive, Upgrade", "Upgrade": "websocket",
               "Sec_WebSocket_Version": 13, "Sec_WebSocket_Key": NONCE, **headers}
    lines = [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()
             if value is not None]
    return "\r\n".join([f"GET {path} HTTP/1.1", *lines, "", ""]).encode()


def frame(payload, first=FINAL | BINARY, size=None):
    size = len(payload) if size is None else size
    length = (bytes([0x80 | size]) if size < 126 else struct.pack(">BH", 0xfe, size)
              if size < 1 << 16 else struct.pack(">BQ", 0xff, size))
    return bytes([first]) + length + MASK + bytes(b ^ MASK[i % 4] for i, b in enumerate(payload))


def read_head(reader):
    return int(reader.readline().split()[1]), http.client.parse_headers(reader)


def answer_to(address, request):
    """The status and the headers."""
    with connect(address) as connection, connection.makefile("rb") as reader:
        connection.sendall(request)
        return read_head(reader)


class Frames(io.BytesIO):
    """Reads the binary messages as one stream, which ends at the Close."""

    def __init__(self, wire):
        super().__init__()
        self.wire, self.pongs, self.close_frame = wire, [], None

    def read_frame(self):
        first, size = self.wire.read(2)
        assert size < 128, "a server does not mask"
        if size > 125:
            size = int.from_bytes(self.wire.read(2 if size == 126 else 8), "big")
        payload = self.wire.read(size)
        if first == FINAL | CLOSE:
            self.close_frame = payload
            assert self.wire.read() == b""
        elif first == FINAL | PONG_FRAME:
            self.pongs.append(payload)
        else:
            assert first == FINAL | BINARY
            super().__init__(payload)

    def read(self, size=1 << 30):
        data = super().read(size)
        while len(data) < size and self.close_frame is None:
            self.read_frame()
            data += super().read(size - len(data))
        return data

    def close(self):
        self.wire.close()


class WebSocketClient(RawClient):
    """`opening` replaces the usual handshake, and `tls` is an ssl.SSLContext."""

    def __init__(self, address, greeting=GREETING, opening=None, tls=None, **options):
        self.opening, self.tls = opening or handshake(address), tls
        super().__init__(address, greeting, **options)

    def open(self, address, receive_buffer, source):
        self.socket = connect(address, receive_buffer, source)
        if self.tls:
            self.socket = self.tls.wrap_socket(self.socket, server_hostname=address.split(":")[0])
        self.reader = Frames(self.socket.makefile("rb"))
        self.socket.sendall(self.opening)
        status, headers = read_head(self.reader.wire)
        assert (status, headers["Sec-WebSocket-Accept"]) == (101, ACCEPT)
        assert (headers["Connection"].lower(), headers["Upgrade"]) == ("upgrade", "websocket")

    def send(self, data):
        self.socket.sendall(frame(data))

    def close_code(self):
        self.reader.read()
        return int.from_bytes(self.reader.close_frame[:2], "big")
