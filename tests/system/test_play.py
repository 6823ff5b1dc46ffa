"""/play, on servers built with stand-ins for what `make web` leaves. They need no Emscripten."""
import contextlib
import gzip
import http.client
import random
import subprocess
import time

import pytest

import harness
from harness import BUILD, ROOT, Server, environment
from raw_client import connect

PAGE = b"<!DOCTYPE html>" + b"<script src='play/main-1a.js'></script>" * 9
FILES = {"main-1a.js": (b"fly();" * 999, "text/javascript; charset=utf-8"),
         "style-2b.css": (b"a{}" * 999, "text/css; charset=utf-8"),
         "viewer-3c.wasm": (b"\0asm" * 9999, "application/wasm")}
NOISE = random.Random(1).randbytes(1 << 20)
LINK = ("$(CC) -I. $(CODEGEN) $(GENERATED)/embedded_play.c $(BUILD)/obj/server/main.o "
        "$(SERVER_LAYERS) $(SERVER_LIBS) $(COMMON_LIBS) -o $(GENERATED)/sprawl-server")


@contextlib.contextmanager
def server_built_from(folder, *options):
    variant = "" if BUILD.name == "build" else BUILD.name
    subprocess.run(["make", "-s", f"VARIANT={variant}", f"GENERATED={folder}",
                    f"PLAY_FOLDER={folder}/play", f"--eval=link: ; {LINK}",
                    folder / "embedded_play.c", "link"],
                   cwd=ROOT, check=True, env=environment(MAKEFLAGS=""))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(harness, "BUILD", folder)
        server = Server("--http", "127.0.0.1:0", *options)
    with server:
        yield server


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    (folder / "play").mkdir()
    (folder / "play.html").write_bytes(PAGE)
    (folder / "play/noise-4d.pack").write_bytes(NOISE)
    for name, (content, _) in FILES.items():
        (folder / "play" / name).write_bytes(content)
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with server_built_from(folder) as server:
        yield server


def decoded(reply):
    coding = reply.headers["Content-Encoding"]
    if coding == "br":
        return subprocess.check_output(["brotli", "--decompress"], input=reply.body)
    return gzip.decompress(reply.body) if coding else reply.body


@pytest.mark.parametrize("port", ["admin", "http"])
def test_a_link_from_anywhere_opens_the_page_which_is_checked_and_not_fetched_again(server, port):
    def get(path="/play", **headers):
        return server.request(path, headers={"Sec-Fetch-Site": "cross-site", **headers},
                              address=server.ready[port])

    page = get()
    assert (page.body, page.headers["Content-Type"]) == (PAGE, "text/html; charset=utf-8")
    assert page.headers["Cache-Control"] == "no-cache"
    assert "script-src 'self' 'wasm-unsafe-eval';" in page.headers["Content-Security-Policy"]
    assert get(**{"If-None-Match": page.headers["ETag"]}).status == 304
    assert get(**{"If-None-Match": page.headers["ETag"], "Accept-Encoding": "gzip"}).status == 200

    for path in "/play/", "/play/play.html":
        assert (get(path).status, get(path).headers["Location"]) == (302, "../play")
    missing = get("/play/main-0f.js")
    assert (missing.status, missing.headers["Cache-Control"]) == (404, "no-store")


@pytest.mark.parametrize("accepted, coding", [
    ("identity", None), ("gzip, deflate", "gzip"), ("gzip, deflate, br, zstd", "br"),
    ("br;q=0, GZIP ; q=0.5", "gzip"), ("gzip;q=0.000, brotli", None)])
def test_files_are_immutable_and_compressed_as_the_browser_accepts(server, accepted, coding):
    for name, (content, media_type) in FILES.items():
        reply = server.request(f"/play/{name}", headers={"Accept-Encoding": accepted})
        assert (reply.headers["Content-Encoding"], decoded(reply)) == (coding, content)
        assert (reply.headers["Content-Type"], reply.headers["Vary"]) == (media_type,
                                                                          "Accept-Encoding")
        assert "immutable" in reply.headers["Cache-Control"]

    noise = server.request("/play/noise-4d.pack", headers={"Accept-Encoding": accepted})
    assert (noise.body, noise.headers["Content-Encoding"]) == (NOISE, None)


def start_download(server):
    link = connect(server.admin, 4096)
    link.sendall(b"GET /play/noise-4d.pack HTTP/1.1\r\nHost: localhost\r\n\r\n")
    reply = http.client.HTTPResponse(link)
    link.close()  # the reply keeps it open
    reply.begin()
    return reply


def test_a_classroom_behind_one_address_downloads_the_files_all_at_once(server):
    with contextlib.ExitStack() as stack:
        replies = [stack.enter_context(start_download(server)) for _ in range(40)]
        assert all(reply.read() == NOISE for reply in replies)


def test_a_slow_link_may_take_longer_than_the_idle_time_over_a_file_unless_it_stalls(folder):
    with server_built_from(folder, "--idle-seconds", 1) as server:
        with start_download(server) as slow, start_download(server) as stalled:
            start = b""
            for _ in range(20):
                start += slow.read(16384)
                time.sleep(0.1)
            assert start + slow.read() == NOISE
            with pytest.raises((http.client.IncompleteRead, ConnectionError)):
                stalled.read()


def test_a_server_holds_what_was_there_when_it_was_built_or_says_how_to_get_it(tmp_path):
    def page():
        with server_built_from(tmp_path) as server:
            reply = server.request("/play", headers={"Accept-Encoding": "gzip"})
            return reply.status, decoded(reply)

    status, text = page()
    assert status == 404 and b"`make web`" in text
    for content in PAGE, PAGE.upper():
        (tmp_path / "play.html").write_bytes(content)
        assert page() == (200, content)
    (tmp_path / "play.html").unlink()
    assert page()[0] == 404


def test_only_the_server_holds_the_browser_client():
    def holds(program):
        return b"embedded_play" in subprocess.check_output(["nm", BUILD / program])

    assert holds("sprawl-server") and not holds("sprawl")
