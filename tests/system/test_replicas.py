"""The shipped HAProxy configuration, with real HAProxy and three real servers, all on loopback."""
import contextlib
import ctypes as c
import hashlib
import http.client
import json
import os
import shutil
import signal
import ssl
import subprocess
import time

import pytest

from browser import NO_DRAWING, SOFTWARE_WEBGL, Tab, chromium
from harness import BUILD, ROOT, Server, wait_until
from raw_client import RawClient, connect, square
from through_ffi import Change, Geometry, Options, struct
from websocket_client import WebSocketClient, answer_to, handshake

pytestmark = pytest.mark.full

Camera = struct(at=c.c_double * 3, yaw=c.c_double, pitch=c.c_double, view_distance=c.c_double)
Status = struct(state=c.c_int, complete=c.c_bool, rest=c.c_char * 1024)
VERTEX_BYTES = 44


class Viewer:
    """A client of libsprawl."""

    def __init__(self, address):
        self.sprawl = c.CDLL(str(BUILD / "libsprawl.so"))
        self.sprawl.sprawl_connect.restype = c.c_void_p
        self.sprawl.sprawl_poll.restype = c.c_bool
        self.sprawl.sprawl_make_geometry.restype = c.POINTER(Geometry)
        options = Options(address.encode(), repeatable=True)
        self.client = c.c_void_p(self.sprawl.sprawl_connect(c.byref(options)))
        self.chunks = set()

    def look_from(self, x, y, z):
        self.sprawl.sprawl_set_camera(self.client, c.byref(Camera((x, y, z), 0, 0, 16000)))

    def is_complete(self):
        change, status = Change(), Status()
        while self.sprawl.sprawl_poll(self.client, c.byref(change)):
            self.chunks -= set(change.removed[:change.removed_count])
            self.chunks |= set(change.added[:change.added_count])
        self.sprawl.sprawl_get_status(self.client, c.byref(status))
        return status.complete

    def digest_of(self, chunk):
        pointer = self.sprawl.sprawl_make_geometry(c.c_void_p(chunk), 0)
        geometry, digest = pointer.contents, hashlib.sha1()
        for mesh in geometry.meshes[:geometry.mesh_count]:
            digest.update(c.string_at(mesh.vertices, VERTEX_BYTES * mesh.vertex_count))
        for prop in geometry.props[:geometry.prop_count]:
            digest.update(prop)
        self.sprawl.sprawl_free_geometry(pointer)
        return digest.digest()

    def view(self):
        wait_until(self.is_complete)
        return sorted(map(self.digest_of, self.chunks))

    def close(self):
        self.sprawl.sprawl_close(self.client)


class Cluster:
    """The replicas have the same ports on different addresses, as containers do."""

    def __init__(self, stack, names="127.0.0.1{}", prefix=(), **variables):
        def replica(host, stream_port, http_port, *arguments):
            return stack.enter_context(Server(*arguments, f"--http={host}:{http_port}", token="t",
                                              listen=f"{host}:{stream_port}",
                                              env={"SPRAWL_PROXIES": "127.0.0.1"}))

        first = replica("127.0.0.11", 0, 0)
        stream_port, http_port = (first.ready[name].split(":")[1] for name in ("stream", "http"))
        expected = f"--expect-world={first.world}"
        self.replicas = [first] + [replica(host, stream_port, http_port, expected)
                                   for host in ("127.0.0.12", "127.0.0.13")]
        self.stream, self.http = f"127.0.0.10:{stream_port}", f"127.0.0.10:{http_port}"
        proxy = stack.enter_context(subprocess.Popen(
            [*prefix, shutil.which("haproxy", path=os.environ["PATH"] + ":/usr/sbin"), "-db", "-dW",
             "-f", ROOT / "server/deploy/haproxy.cfg"],
            env={"BIND": "127.0.0.10", "STREAM_PORT": stream_port, "HTTP_PORT": http_port,
                 "PATH": os.environ["PATH"], **variables,
                 **{f"REPLICA_{n}": names.format(n) for n in (1, 2, 3)}}))
        stack.callback(proxy.kill)
        wait_until(lambda: proxy.poll() is not None or self.is_listening())

    def is_listening(self):
        with contextlib.suppress(ConnectionRefusedError), connect(self.http):
            return True

    def get(self, path):
        return self.replicas[0].request(path, address=self.http)


@pytest.fixture
def stack():
    with contextlib.ExitStack() as stack:
        yield stack


def client_count(replica):
    return replica.json("/v1/stats")["clients"]["connected"]


def test_a_killed_replicas_clients_end_with_the_same_views(stack):
    cluster = Cluster(stack)
    victim, survivor, _ = cluster.replicas
    x, y, z = survivor.json("/v1/world")["spawn"]
    viewers = [stack.enter_context(contextlib.closing(Viewer(cluster.stream))) for _ in range(6)]
    for viewer in viewers:
        viewer.look_from(x, y, z)
        wait_until(viewer.is_complete)
    assert list(map(client_count, cluster.replicas)) == [2, 2, 2]

    # Stopped first, so that it surely dies with requests open.
    victim.process.send_signal(signal.SIGSTOP)
    for viewer in viewers:
        viewer.look_from(x + 3000, y, z)
    wait_until(lambda: sum(viewer.is_complete() for viewer in viewers) >= 1)
    victim.kill()
    killed = time.monotonic()
    wait_until(lambda: all([viewer.is_complete() for viewer in viewers]))
    assert time.monotonic() - killed < 3
    assert sum(map(client_count, cluster.replicas[1:])) == 6

    with contextlib.closing(Viewer(survivor.stream)) as direct:
        direct.look_from(x + 3000, y, z)
        expected = direct.view()
    assert len(set(expected)) > 100 and all(viewer.view() == expected for viewer in viewers)


def test_chunk_urls_are_spread_and_outlive_a_replica_and_admin_routes_are_absent(stack):
    cluster = Cluster(stack)
    paths = [f"/v1/chunks/6/{x}/0" for x in range(60)]
    before = [cluster.get(path).body for path in paths * 2][:60]
    made = [replica.json("/v1/stats")["chunks"]["generated"] for replica in cluster.replicas]
    assert sum(made) == 60 and all(made)

    cluster.replicas[2].kill()
    assert [cluster.get(path).body for path in paths] == before
    assert json.loads(cluster.get("/v1/world").body)["id"] == cluster.replicas[0].world
    assert {cluster.get(path).status for path in ("/", "/metrics", "/v1/stats")} == {404}


@pytest.mark.parametrize("variables", [{}, {"FOLLOW_DNS": "1"}])
def test_the_replicas_see_the_real_address(stack, variables):
    cluster = Cluster(stack, **variables)
    client = stack.enter_context(RawClient(cluster.stream, source="127.0.0.77"))
    assert [listed["address"] for replica in cluster.replicas
            for listed in replica.json("/v1/clients")["clients"]
            ] == ["%s:%d" % client.socket.getsockname()]


def test_unread_replies_through_haproxy_count_against_their_own_address(stack):
    cluster = Cluster(stack)
    path, count = "/v1/chunks/2/0/0.glb", 16  # more than the buffers on the way can hold
    size = len(cluster.get(path).body)

    def ask(source):
        connection = stack.enter_context(connect(cluster.http, 4096, source))
        connection.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * count)
        return connection

    modest = ask("127.0.0.77")
    time.sleep(2)  # its reply has stalled, and would give way to its own address
    wait_until(lambda: ask("127.0.0.66") and any(
        replica.json("/v1/stats")["refused"]["http_busy"] for replica in cluster.replicas))
    with modest.makefile("rb") as replies:
        assert len(replies.read(count * size)) == count * size


def test_websockets_are_spread_keep_their_address_and_outlive_a_drain(stack):
    cluster = Cluster(stack)
    opening = handshake("world.example", Origin="http://world.example")

    def join():
        return stack.enter_context(
            WebSocketClient(cluster.http, opening=opening, source="127.0.0.77"))

    clients = {"%s:%d" % client.socket.getsockname(): client for client in (join(), join(), join())}
    homes = [replica.json("/v1/clients")["clients"][0]["address"] for replica in cluster.replicas]
    assert sorted(homes) == sorted(clients)
    assert answer_to(cluster.http, handshake("world.example", Origin="http://a.example"))[0] == 403

    # A plain client that stays keeps the replica draining, and answering 503.
    stack.enter_context(RawClient(cluster.replicas[0].stream))
    cluster.replicas[0].process.terminate()
    assert clients[homes[0]].goodbye()[0] == 130
    assert all(client.fetch(square(9, 1)) for client in (join(), join(), clients[homes[1]]))
    assert cluster.replicas[0].process.wait() == 0


def test_one_caller_gets_the_browser_client_from_one_replica(stack):
    cluster = Cluster(stack)
    for path in ["/play", *(f"/play/{number}.js" for number in range(200))]:
        cluster.get(path)
    counts = [replica.json("/v1/stats")["net"]["http_requests"] for replica in cluster.replicas]
    assert max(counts) > 200


@pytest.fixture
def certificate(tmp_path):
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=test", "-addext",
                    "subjectAltName=IP:127.0.0.10", "-keyout", "test.pem.key", "-out", "test.pem"],
                   cwd=tmp_path, check=True, capture_output=True)
    return str(tmp_path / "test.pem")


@pytest.mark.parametrize("prefix", ["/a/b", "/a/b/", "a/b"])
def test_the_routes_work_over_tls_under_a_path(stack, certificate, prefix):
    cluster = Cluster(stack, CERTIFICATE=certificate, PATH_PREFIX=prefix)
    tls = ssl.create_default_context(cafile=certificate)
    opening = handshake(cluster.http, "/a/b/v1/stream", Origin=f"https://{cluster.http}")
    with (WebSocketClient(cluster.http, opening=opening, tls=tls) as client,
          RawClient(cluster.stream) as plain):
        assert client.fetch(square(4, 4)) == plain.fetch(square(4, 4))

    def status(path):
        with contextlib.closing(http.client.HTTPSConnection(cluster.http, context=tls)) as https:
            https.request("GET", path)
            return https.getresponse().status

    assert status("/a/b/v1/locate?x=1&z=2") == 200
    assert {status(path) for path in ("/healthz", "/a/bhealthz", "/c/a/b/healthz")} == {404}


def test_a_browser_joins_over_tls_under_a_path(stack, certificate):
    """Chromium speaks HTTP/2 to HAProxy, and opens its WebSocket inside that."""
    cluster = Cluster(stack, CERTIFICATE=certificate, PATH_PREFIX="/sprawl")
    join = """const [url, done] = arguments, socket = new WebSocket(url);
        socket.onopen = () => socket.send(new TextEncoder().encode('SPRAWL\\x02\\0'));
        socket.onmessage = event => event.data.slice(0, 6).text().then(done);
        socket.onerror = () => done('refused');"""
    stream = f"wss://{cluster.http}/sprawl/v1/stream"
    with chromium("ignore-certificate-errors", *SOFTWARE_WEBGL) as browser:
        Tab(browser).open(f"https://{cluster.http}/sprawl/play/#at=1,2000,3", NO_DRAWING)
        assert browser.current_url.startswith(f"https://{cluster.http}/sprawl/play#at=1,2000,3")
        assert browser.execute_async_script(join, stream) == "SPRAWL"

        browser.get(f"http://{cluster.replicas[0].ready['http']}/healthz")  # another site
        assert browser.execute_async_script(join, stream) == "refused"
    assert sum(replica.json("/v1/stats")["refused"]["http_access"]
               for replica in cluster.replicas) == 1


def test_replicas_named_only_in_etc_hosts_stay(stack, tmp_path):
    (tmp_path / "hosts").write_text("".join(f"127.0.0.1{n} replica-{n}\n" for n in (1, 2, 3)))
    (tmp_path / "resolv.conf").write_text("nameserver 127.0.0.10\n")  # where none listens
    script = 'for f in hosts resolv.conf; do mount --bind "$0/$f" /etc/$f; done; exec "$@"'
    cluster = Cluster(stack, "replica-{}",
                      ["unshare", "--mount", "--map-root-user", "sh", "-ec", script, tmp_path])
    time.sleep(36)  # HAProxy gives a name that DNS does not know 30 s
    assert cluster.get("/healthz").status == 200


def test_the_compose_file_is_valid_and_publishes_on_loopback_alone():
    import yaml  # only `make test-full` installs it

    config = subprocess.run(["docker-compose", "--profile", "replicas", "config"], cwd=ROOT,
                            check=True, capture_output=True, text=True).stdout
    services = yaml.safe_load(config)["services"]
    assert [name for name, service in services.items() if "profiles" not in service] == ["server"]
    ports = [port for service in services.values() for port in service["ports"]]
    assert len(ports) == 8 and all("127.0.0.1" in str(port) for port in ports)

    proxy = services["haproxy"]["networks"]["replicas"]["ipv4_address"]
    assert {name: service["environment"].get("SPRAWL_PROXIES") for name, service in services.items()
            } == {"server": None, "haproxy": None, **{f"replica-{n}": proxy for n in (1, 2, 3)}}
