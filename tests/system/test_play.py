"""/play, on servers built with stand-ins for what `make web` leaves. They need no Emscripten."""
import contextlib
import gzip
import random
import subprocess

import pytest

import harness
from harness import BUILD, ROOT, Server, environment, wait_until
from raw_client import connect

PAGE = b"<!DOCTYPE html>" + b"<script src='play/main-1a.js'></script>" * 9
FILES = {"main-1a.js": (b"fly();" * 999, "text/javascript; charset=utf-8"),
         "style-2b.css": (b"a{}" * 999, "text/css; charset=utf-8"),
         "viewer-3c.wasm": (b"\0asm" * 9999, "application/wasm")}
NOISE = random.Random(1).randbytes(1 << 20)
LINK = ("$(CC) -I. $(CODEGEN) $(GENERATED)/embedded_play.c $(BUILD)/obj/server/main.o "
        "$(SERVER_LAYERS) $(SERVER_LIBS) $(COMMON_LIBS) -o $(GENERATED)/sprawl-server")


@contextlib.contextmanager
def server_built_from(folder):
    variant = "" if BUILD.name == "build" else BUILD.name
    subprocess.run(["make", "-s", f"VARIANT={variant}", f"GENERATED={folder}",
                    f"PLAY_FOLDER={folder}/play", f"--eval=link: ; {LINK}",
                    folder / "embedded_play.c", "link"],
                   cwd=ROOT, check=True, env=environment(MAKEFLAGS=""))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(harness, "BUILD", folder)
        server = Server("--http", "127.0.0.1:0")
    with server:
        yield server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    (folder / "play").mkdir()
    (folder / "play.html").write_bytes(PAGE)
    (folder / "play/noise-4d.pack").write_bytes(NOISE)
    for name, (content, _) in FILES.items():
        (folder / "play" / name).write_bytes(content)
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


def test_one_address_that_reads_nothing_does_not_keep_the_files_from_another(server):
    with contextlib.ExitStack() as stack:
        for _ in range(20):
            stack.enter_context(connect(server.admin, 4096, "127.0.0.66")).sendall(
                b"GET /play/noise-4d.pack HTTP/1.1\r\nHost: localhost\r\n\r\n")
        wait_until(lambda: server.json("/v1/stats")["refused"]["http_busy"])
        assert server.request("/play/noise-4d.pack").body == NOISE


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
