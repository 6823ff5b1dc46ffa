"""The HTTP routes, who may use them, and their limits."""
import contextlib
import http.client
import io
import json
import math
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from harness import PATIENCE, Server, wait_until
from raw_client import RawClient, connect, square

SEED = 'a "seed"\n</script> \\ é'
FIGURES = ["/v1/stats", "/v1/stats/chunks/9/0/0", "/metrics"]
ADMIN_ROUTES = FIGURES + ["/v1/clients"]
PUBLIC_ROUTES = ["/healthz", "/v1/world", "/v1/chunks/9/0/0", "/v1/locate?x=0&z=0",
                 "/v1/places?x=0&z=0"]


@pytest.fixture(scope="module")
def server():
    with Server("--seed", SEED, "--http", "127.0.0.1:0", token="s3cret") as server:
        yield server


@pytest.fixture(scope="module")
def default_server():
    with Server("--quiet", stderr=subprocess.PIPE) as server, server.process.stderr as words:
        server.link = next(line for line in words if "dashboard" in line).split()[-1]
        yield server


def error_of(response):
    assert response.headers["Cache-Control"] == "no-store"
    return response.status, json.loads(response.body)["error"]


def test_the_world_is_described(server):
    world = server.json("/v1/world")
    assert (world["id"], world["seed"], world["preset"]) == (server.world, SEED, "mixed")
    assert (world["chunk_cells"], world["max_level"]) == (64, 9)

    x, y, z = world["spawn"]
    place = server.json(f"/v1/locate?x={x}.5&z={z}")
    city_x, _, city_z = place["nearest_city"]
    assert place["ground_y"] < y and place["biome"]
    assert abs(city_x - x) + abs(city_z - z) < 8000


def test_a_chunks_stats_describe_it(server):
    first, again = (server.json("/v1/stats/chunks/0/-2/3") for _ in range(2))
    assert (first.pop("cached"), again.pop("cached"), first) == (False, True, again)
    assert first["bytes"] == len(server.request("/v1/chunks/0/-2/3").body)
    assert re.fullmatch("[0-9a-f]{16}", first["hash"]) and first["quads"] and first["generate_us"]
    ground = [-100, server.json("/v1/locate?x=-100&z=200")["ground_y"], 200]
    for low, value, high in zip(first["bounds"]["min"], ground, first["bounds"]["max"]):
        assert low <= value <= high


@pytest.mark.threads
def test_tiles_and_gltf_come_from_the_workers_even_at_the_worlds_edge(server):
    paths = [f"/v1/chunks/{key}.{kind}" for key in ("3/0/0", "9/-32768/32767")
             for kind in ("png", "glb")]
    with ThreadPoolExecutor(4) as pool:
        responses = list(pool.map(server.request, paths))
    for tile, glb in (responses[:2], responses[2:]):
        image = Image.open(io.BytesIO(tile.body))
        assert (tile.headers["Content-Type"], image.size) == ("image/png", (256, 256))
        assert len(image.getcolors(1 << 16)) > 1
        assert (glb.headers["Content-Type"], glb.body[:4]) == ("model/gltf-binary", b"glTF")
        assert int.from_bytes(glb.body[8:12], "little") == len(glb.body)


def test_only_a_url_that_names_the_world_is_immutable(server):
    plain = server.request("/v1/chunks/5/1/-1")
    pinned = server.request(f"/v1/chunks/5/1/-1?world={server.world}")
    assert plain.body == pinned.body and plain.headers["Cache-Control"] == "no-cache"
    assert "immutable" in pinned.headers["Cache-Control"]
    for other in ("0123456789abcdef", ""):
        assert error_of(server.request(f"/v1/chunks/5/1/-1?world={other}"))[0] == 404

    held = {"If-None-Match": '"other", W/' + plain.headers["ETag"]}
    assert server.request("/v1/chunks/5/1/-1", headers=held).status == 304
    assert server.request("/v1/chunks/5/1/0", headers=held).status == 200


def test_one_connection_carries_many_requests(server):
    with contextlib.closing(http.client.HTTPConnection(server.admin)) as connection:
        for method, headers, status, has_body in [("GET", {}, 200, True), ("HEAD", {}, 200, False),
                                                  ("GET", {"If-None-Match": "*"}, 304, False)] * 2:
            connection.request(method, "/v1/chunks/6/6/6", headers=headers)
            response = connection.getresponse()
            assert (response.status, bool(response.read())) == (status, has_body)
            assert not response.will_close


@pytest.mark.parametrize("method, path, status, words", [
    ("GET", "/v1/worlds", 404, "no such route"),
    ("GET", "/%ff%0a<b>", 404, "no such route"),
    ("GET", "/dashboard/../../etc/passwd", 404, "no such file"),
    ("POST", "/v1/world", 405, "takes GET"),
    ("GET", "/v1/clients/0123456789abcdef", 405, "takes DELETE"),
    ("GET", "/v1/clients?offset=-1", 400, "offset"),
    ("GET", "/v1/chunks/0/0", 400, "LEVEL/X/Z"),
    ("GET", "/v1/chunks/0/+1/0", 400, "LEVEL/X/Z"),
    ("GET", "/v1/chunks/0/0/0.jpg", 400, ".png"),
    ("GET", "/v1/stats/chunks/0/0/0.png", 400, "LEVEL/X/Z"),
    ("GET", "/v1/chunks/10/0/0", 404, "levels are 0 to 9"),
    ("GET", "/v1/chunks/0/16777216/0", 404, "no such chunk"),
    ("GET", "/v1/chunks/0/0/4294967296", 404, "no such chunk"),
    ("GET", "/v1/locate?x=1", 400, "z must be"),
    ("GET", "/v1/locate?x=nan&z=0", 400, "x must be"),
    ("GET", "/v1/locate?x=0&z=1073741824", 400, "z must be"),
])
def test_a_mistake_gets_its_status_and_cause(server, method, path, status, words):
    got_status, text = error_of(server.request(path, method))
    assert got_status == status and words in text


def test_the_public_port_has_the_public_routes_alone(server):
    for path in PUBLIC_ROUTES + ADMIN_ROUTES + ["/"]:
        response = server.request(path, address=server.ready["http"],
                                  headers={"Host": "cdn.example", "Origin": "https://game.example"})
        assert response.status == (200 if path in PUBLIC_ROUTES else 404)
        assert response.headers["Access-Control-Allow-Origin"] == "*"


@pytest.mark.parametrize("headers, status", [
    ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
    ({"Host": "[::1]:7421", "Sec-Fetch-Site": "same-origin"}, 200),
    ({"Host": "rebound.example:7421"}, 403),
    ({"Host": "127.0.0.1.example"}, 403),
    ({"Origin": "http://other.example"}, 403),
    ({"Origin": "http://127.0.0.1:1"}, 403),
    ({"Origin": "null"}, 403),
    ({"Sec-Fetch-Site": "cross-site"}, 403),
])
def test_without_a_token_the_admin_port_refuses_other_sites(default_server, headers, status):
    for path in FIGURES + PUBLIC_ROUTES:
        response = default_server.request(path, headers=headers)
        assert response.status == status
        assert "Access-Control-Allow-Origin" not in response.headers


def test_a_page_may_send_its_own_headers_and_read_the_etag(server):
    asking = {"Origin": "https://game.example", "Access-Control-Request-Method": "GET",
              "Access-Control-Request-Headers": "if-none-match"}
    for path in PUBLIC_ROUTES:
        response = server.request(path, "OPTIONS", asking, server.ready["http"])
        assert response.status == 204
        assert [response.headers["Access-Control-Allow-" + name]
                for name in ("Origin", "Methods", "Headers")] == ["*", "GET, HEAD", "*"]
        assert "Access-Control" not in str(server.request(path, "OPTIONS", asking).headers)
    response = server.request("/v1/chunks/9/0/0", address=server.ready["http"])
    assert "ETag" in response.headers["Access-Control-Expose-Headers"]


@pytest.mark.parametrize("target, host, status", [
    ("http://localhost:7421/v1/locate?x=1&z=2", "other.example", 200),
    ("HTTPS://[::1]/v1/stats", "localhost", 200),
    ("http://127.0.0.1", "localhost", 200),
    ("http://localhost/v1/clients", "localhost", 401),
    ("http://rebound.example/v1/stats", "localhost", 403),
    ("http://localhost/http://localhost/healthz", "localhost", 404),
])
def test_a_target_in_absolute_form_names_the_host_and_route(default_server, target, host, status):
    assert default_server.request(target, headers={"Host": host}).status == status


def test_clients_are_listed_and_removed_only_with_the_token_that_the_server_made(default_server):
    server = default_server
    page, token = server.link.split("#token=")
    assert page == f"http://{server.admin}/" and re.fullmatch("[0-9a-f]{32}", token)
    right = {"Authorization": f"Bearer {token}"}
    with RawClient(server.stream) as client:
        listed, = json.loads(server.request("/v1/clients", headers=right).body)["clients"]
        for headers in ({}, {"Authorization": "Bearer "}, {"Authorization": "Bearer wrong"}):
            assert server.request("/v1/clients", headers=headers).status == 401
            assert server.request(f"/v1/clients/{listed['id']}", "DELETE", headers).status == 401
        for path in FIGURES:
            text = server.request(path).body.decode()
            assert not any(secret in text for secret in (listed["id"], listed["address"], token))

        assert server.request(f"/v1/clients/{listed['id']}", "DELETE", right).status == 200
        assert client.goodbye()[0] == 4


def test_with_a_token_the_admin_routes_need_it():
    with Server(env={"SPRAWL_ADMIN_TOKEN": "s3cret"}) as server:
        for path in ADMIN_ROUTES:
            for wrong in ("Bearer ", "Bearer s3cre", "Bearer s3cret1", "Bearer S3CRET", "s3cret"):
                response = server.request(path, headers={"Authorization": wrong})
                assert (response.status, response.headers["WWW-Authenticate"]) == (401, "Bearer")
            right = {"Authorization": "bearer s3cret", "Host": "admin.example"}
            assert server.request(path, headers=right).status == 200
        assert server.request("/v1/clients/0123456789abcdef", "DELETE").status == 401
        assert all(server.request(path).status == 200 for path in PUBLIC_ROUTES + ["/"])


@pytest.mark.parametrize("head, status", [
    (b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999\r\n\r\n", 413),
    (b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n", 413),
    (b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nCookie: " + b"a" * 32768, 431),
    (b"GET /" + b"a" * 32768, 414),
], ids=["length", "chunked", "header", "path"])
def test_too_large_a_request_is_refused_before_its_end(server, head, status):
    with connect(server.ready["http"]) as connection:
        connection.sendall(head)
        assert connection.recv(12) == b"HTTP/1.1 %d" % status


def test_a_dribbled_request_runs_out_of_time():
    with Server("--handshake-seconds", 1) as server, connect(server.admin) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nSlow: ")
        with pytest.raises(ConnectionError):
            wait_until(lambda: connection.sendall(b"a"))
        assert server.json("/v1/stats")["refused"]["http_timeout"] == 1


def test_closing_a_spare_connection_is_no_refusal():
    with Server("--idle-seconds", 1) as server, connect(server.admin) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        with connection.makefile("rb") as reader:
            assert reader.read().startswith(b"HTTP/1.1 200")
        assert not any(server.json("/v1/stats")["refused"].values())


def test_health_answers_when_the_port_is_full_of_silent_connections():
    with Server("--max-http-connections", 4, "--handshake-seconds", 3600) as server:
        with contextlib.ExitStack() as stack:
            silent = [stack.enter_context(connect(server.admin)) for _ in range(50)]
            assert server.request("/healthz").status == 200
            assert silent[0].recv(1) == b""
            assert server.json("/v1/stats")["refused"]["http_full"] >= 47


def ask_for_tiles_at_once(server, stack, count):
    server.process.send_signal(signal.SIGSTOP)
    connections = [stack.enter_context(connect(server.admin)) for _ in range(count)]
    for x, connection in enumerate(connections):
        connection.sendall(b"GET /v1/chunks/4/%d/0.png HTTP/1.1\r\nHost: localhost\r\n\r\n" % x)
    server.process.send_signal(signal.SIGCONT)
    return connections


def test_requests_beyond_the_limit_on_waiting_are_refused():
    with Server("--max-http-connections", 40, "--threads", 1) as server:
        with contextlib.ExitStack() as stack:
            connections = ask_for_tiles_at_once(server, stack, 40)
            statuses = [connection.recv(12)[9:] for connection in connections]
        assert set(statuses) == {b"200", b"503"} and statuses.count(b"200") >= 20


@pytest.mark.threads
@pytest.mark.parametrize("seconds, last_reply", [(0, b""), (3600, b"HTTP/1.1 200")])
def test_a_drain_waits_for_requests_until_its_time_is_up(seconds, last_reply):
    with Server("--threads", 1, "--drain-seconds", seconds) as server:
        with contextlib.ExitStack() as stack:
            connections = ask_for_tiles_at_once(server, stack, 3 if seconds else 100)
            wait_until(lambda: server.json("/v1/stats")["cache"]["misses"] == len(connections))
            server.process.terminate()
            assert server.process.wait(PATIENCE) == 0
            assert min(connection.recv(12) for connection in connections) == last_reply


def metrics_after_some_traffic(server):
    with RawClient(server.stream) as client:
        client.fetch(square(7, 2))
    return server.request("/metrics").body


def test_the_metrics_agree_with_the_stats(server):
    lines = metrics_after_some_traffic(server).decode().splitlines()
    metrics = dict(line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
    stats = server.json("/v1/stats")
    for name, value in {
            "chunks_generated_total": stats["chunks"]["generated"],
            "chunks_sent_total": stats["chunks"]["sent"],
            'chunk_latency_seconds_bucket{le="+Inf"}': stats["chunks"]["sent"],
            "cache_bytes": stats["cache"]["bytes"],
            "sent_bytes_total": stats["net"]["bytes_sent"]}.items():
        assert int(metrics["sprawl_" + name]) == value > 0


@pytest.mark.full
def test_promtool_accepts_the_metrics(server):
    subprocess.run(["promtool", "check", "metrics"], input=metrics_after_some_traffic(server),
                   check=True)


def test_places_are_named_nearest_first_within_a_limited_radius(server):
    x, _, z = map(int, server.json("/v1/world")["spawn"])
    places = server.json(f"/v1/places?x={x}&z={z}&radius=15000")
    distances = [math.dist(place["at"][::2], (x, z)) for place in places]
    assert distances == sorted(distances) and 10000 < distances[-1] <= 15000
    assert {place["kind"] for place in places} == {"city", "village", "landmark"}
    assert len({place["name"] for place in places}) == len(places)

    city = next(place for place in places if place["kind"] == "city")
    assert city["at"] == server.json(f"/v1/locate?x={x}&z={z}")["nearest_city"]
    assert server.json("/v1/places?x={}&z={}&radius=0".format(*city["at"][::2])) == [city]
    assert server.json(f"/v1/places?x={x}&z={z}&radius=1.5") == []
    assert server.json(f"/v1/places?x={x}&z={z}") == places[:sum(d <= 10000 for d in distances)]

    for query in "x=0", "x=0&z=0&radius=-1", "x=0&z=0&radius=50001", "x=0&z=0&radius=nan":
        status, message = error_of(server.request(f"/v1/places?{query}"))
        assert status == 400 and "must be a number of metres" in message
