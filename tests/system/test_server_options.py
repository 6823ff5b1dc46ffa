"""How sprawl-server is set up, and what it says."""
import contextlib
import http.client
import json
import os
import re
import subprocess
import urllib.parse

import pytest

from harness import BUILD, PATIENCE, ROOT, Server, environment, run
from raw_client import RawClient, square

FREE_PORTS = ["--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0"]


@pytest.fixture
def config(tmp_path):
    def write(**keys):
        (tmp_path / "world.json").write_text(json.dumps(keys))
        return tmp_path / "world.json"
    return write


def test_a_flag_beats_the_environment_which_beats_the_file(config):
    file = config(seed="file", preset="city", cache_mb=3, max_clients=4, http="127.0.0.1:0")
    env = {"SPRAWL_CONFIG": str(file), "SPRAWL_SEED": "env", "SPRAWL_CACHE_MB": "5",
           "SPRAWL_MAX_CLIENTS": ""}
    with Server("--seed", "flag", "--http", "off", env=env) as server:
        world, stats = server.json("/v1/world"), server.json("/v1/stats")
        assert (world["seed"], world["preset"]) == ("flag", "city")
        assert (stats["cache"]["limit_bytes"], stats["clients"]["limit"]) == (5 << 20, 4)
        assert list(server.ready) == ["stream", "admin", "world"]


def test_each_setting_reaches_the_world_and_its_id(config):
    with Server() as server:
        defaults, ids = server.json("/v1/world")["settings"], {server.world}
    for name, value in defaults.items():
        with Server("--config", config(**{name: value + 1})) as server:
            assert server.json("/v1/world")["settings"] == {**defaults, name: value + 1}
            ids.add(server.world)
    assert len(ids) == 8


@pytest.mark.parametrize("arguments, env, words", [
    (["--sead", "x"], {}, "unknown option '--sead'"),
    (["--threads", "0"], {}, "--threads '0': expected a whole number from 1"),
    (["--listen", "8080"], {}, "expected HOST:PORT"),
    (["--expect-world", "abc"], {}, "16 hexadecimal digits"),
    (["--origins", "https://a.example/play"], {}, "origins with no path"),
    (["--origins", "a.example"], {}, "such as https://a.example"),
    (["--config", "/no/such.json"], {}, "/no/such.json: No such file"),
    (["--config", "/"], {}, "/: Is a directory"),
    (["--config", "/dev/zero"], {}, "larger than"),
    (["--preset", "a\nb"], {}, "--preset 'a?b'"),
    (["--admin-token", "x"], {}, "unknown option"),
    ([], {"SPRAWL_ADMIN_TOKEN": ""}, "SPRAWL_ADMIN_TOKEN must be"),
    ([], {"SPRAWL_PRESET": "town"}, "SPRAWL_PRESET='town': unknown preset"),
])
def test_bad_usage_is_one_line_and_status_2(arguments, env, words):
    result = run("sprawl-server", *FREE_PORTS, *arguments, env=env)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr


def test_a_taken_port_or_another_world_is_status_1():
    with Server() as server, Server("--expect-world", server.world):
        for arguments, words in [(["--listen", server.stream], "another address with --listen"),
                                 (["--admin", server.admin], "another address with --admin"),
                                 (["--http", server.admin], "another address with --http"),
                                 (["--expect-world", server.world, "--seed", "2"], server.world)]:
            result = run("sprawl-server", *FREE_PORTS, *arguments)
            assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
            assert words in result.stderr


def test_the_manual_has_every_option():
    options = re.findall(r"^  (--[a-z-]+)", run("sprawl-server", "--help").stdout, re.MULTILINE)
    manual = (ROOT / "docs/server.md").read_text()
    assert len(options) > 20 and [name for name in options if f"`{name}" not in manual] == []


def test_the_log_has_one_line_an_event():
    with Server("--seed", "x\n\x1b[2Jforged", stderr=subprocess.PIPE) as server:
        with RawClient(server.stream) as client:
            client.fetch(square(9, 1))
    lines = [line for line in server.process.stderr if not re.search("open files|#token=", line)]
    assert all(re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ [ -~]+\n", line) for line in lines)
    for words in ('seed "x??[2Jforged"', "joined from 127.0.0.1", "left after 1 chunks", "stopped"):
        assert sum(words in line for line in lines) == 1


def test_a_flood_of_events_does_not_hide_the_stop(tmp_path):
    with open(tmp_path / "log", "w") as log, Server(stderr=log) as server:
        with contextlib.ExitStack() as stack:
            clients = [stack.enter_context(RawClient(server.stream)) for _ in range(200)]
            server.process.terminate()
            assert {client.goodbye()[0] for client in clients} == {130}
        assert server.process.wait(PATIENCE) == 0
    text = (tmp_path / "log").read_text()
    assert "draining 200 clients" in text and "stopped" in text.splitlines()[-1]
    left_out = sum(map(int, re.findall(r"(\d+) lines before this", text)))
    assert text.count(" joined ") + text.count(" left after ") + left_out == 400


def test_a_log_that_nobody_reads_does_not_stop_the_server():
    reader, writer = os.pipe()
    with open(reader, "rb"), open(writer, "wb", buffering=0) as pipe, Server(stderr=pipe) as server:
        os.set_blocking(writer, False)
        while pipe.write(bytes(4096)):
            pass
        os.set_blocking(writer, True)
        with RawClient(server.stream) as client:
            assert client.fetch(square(9, 1))


@pytest.mark.parametrize("token", [None, "a+b&c%41#'"])
def test_make_run_prints_one_dashboard_link_that_carries_the_token(tmp_path, token):
    (tmp_path / "sprawl-server").symlink_to(BUILD / "sprawl-server")
    (tmp_path / "sprawl").write_text('#!/bin/sh\n[ "$2" = --help ] || exec cat\n')  # stays open
    (tmp_path / "sprawl").chmod(0o755)
    env = environment(**{"SPRAWL_ADMIN_TOKEN": token} if token else {})
    with subprocess.Popen([ROOT / "client/app/run.sh", tmp_path, *FREE_PORTS], text=True,
                          stdin=subprocess.PIPE, stderr=subprocess.PIPE, env=env) as script:
        line = next(line for line in script.stderr if "dashboard" in line)
        link = urllib.parse.urlsplit(line.split()[-1])
        given, = urllib.parse.parse_qs(link.fragment)["token"]
        with contextlib.closing(http.client.HTTPConnection(link.netloc)) as connection:
            connection.request("GET", "/v1/clients", headers={"Authorization": f"Bearer {given}"})
            assert connection.getresponse().status == 200
        script.stdin.close()
        assert "dashboard" not in script.stderr.read() and (link.path, link.query) == ("/", "")


def first_words(script, *arguments, prefix=()):
    """What a server says up to its ready line, when a shell has run `script` before it."""
    command = [*prefix, "sh", "-ec", script + '; exec "$@"', "sh", BUILD / "sprawl-server"]
    with subprocess.Popen([*command, "--quiet", *FREE_PORTS, *arguments], stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, env=environment()) as process:
        words = ""
        while "ready" not in words and (line := process.stdout.readline()):
            words += line
        process.terminate()
        assert process.wait(PATIENCE) == 0, words
    return words


def test_the_limit_on_descriptors_is_raised_or_announced():
    assert "open files" not in first_words("ulimit -Sn 256", "--max-clients", "500",
                                           "--max-http-connections", "100")
    assert "1024 open files (ulimit -Hn) allows 576 clients" in first_words("ulimit -n 1024")
    assert "128 connections to each HTTP" in first_words("ulimit -n 1024", "--max-clients", "5")


def test_a_limit_on_descriptors_that_leaves_one_http_seat_still_gives_chunks():
    with Server(prefix=["prlimit", "--nofile=15"]) as server:
        assert server.request("/v1/chunks/0/0/0").status == 200


def test_it_serves_with_standard_input_and_error_closed():
    assert "ready" in first_words("exec <&- 2>&-")


@pytest.mark.full
def test_the_workers_keep_to_a_containers_cpu_quota():
    """In a mount namespace of its own, with the files of both versions of cgroups."""
    quota = ("mount -t tmpfs none /sys/fs/cgroup; cd /sys/fs/cgroup; mkdir cpu; "
             "echo 50000 100000 > cpu.max; echo 50000 > cpu/cpu.cfs_quota_us; "
             "echo 100000 > cpu/cpu.cfs_period_us")
    words = first_words(quota + '; "$1" --help', prefix=["unshare", "--mount", "--map-root-user"])
    assert re.search(r"--threads .*\(1\)\n", words)


@pytest.mark.full
def test_what_opens_to_the_network_says_so():
    """In a network namespace of its own, so that nothing is really open."""
    private = ["unshare", "--net", "--map-root-user"]
    network = ("ip link add lan type veth peer name other; ip address add 192.0.2.7/24 dev lan; "
               "for link in lo lan other; do ip link set $link up; done; "
               "until ip link show lan | grep -q 'state UP'; do sleep 0.1; done")
    words = first_words(network, "--lan", prefix=private)
    port = re.search(r"ready stream=0\.0\.0\.0:(\d+) admin=127\.0\.0\.1:", words)[1]
    assert f"sprawl view 192.0.2.7:{port}\n" in words
    assert "http://192.0.2.7:7422/play\n" in words and words.endswith(" http=0.0.0.0:7422\n")

    for arguments, opened in [(["--http", "off"], None),
                              (["--http", "localhost:80"], "0.0.0.0:80"),
                              (["--http", "192.0.2.7:80"], "192.0.2.7:80"),
                              (["--listen", "192.0.2.7:0"], "192.0.2.7:7422"),
                              (["--admin", "127.0.0.1:7422"], r"0.0.0.0:\d{5}")]:
        words = first_words(network, *arguments, "--lan", prefix=private)
        assert re.search(f" http={opened}\n", words) if opened else "http=" not in words
        assert ("/play" in words) == bool(opened)

    tokens = {re.search(r"http://127\.0\.0\.1:\d+/#token=([0-9a-f]{32})\n", words)[1]
              for words in (first_words(network, "--admin", "0.0.0.0:0", prefix=private)
                            for _ in range(2))}
    assert len(tokens) == 2
