"""sprawl load, and through it the client's streaming over a slow link."""
import contextlib
import json
import queue
import socket
import subprocess
import threading
import time

import pytest

from harness import BUILD, PATIENCE, Server, run


def load(address, *arguments):
    done = run("sprawl", "load", address, *arguments)
    return done, json.loads(done.stdout)


def test_flyers_complete_their_views_and_fly_on():
    with Server() as server:
        for seconds in (1, 4, 16, 64):  # as long as a busy machine needs
            before = server.json("/v1/stats")["chunks"]["sent"]
            done, report = load(server.stream, "--clients", 3, "--seconds", seconds, "--speed", 100,
                                "--join-seconds", 0.2, "--view-distance", 30)
            if done.returncode == 0 and report["latency_ms"]["samples"]:
                break
        sent = server.json("/v1/stats")["chunks"]["sent"] - before
    assert (done.returncode, done.stderr) == (0, "")
    assert (report["clients"], report["failed"], report["reconnects"]) == (3, 0, 0)
    assert report["first_view_ms"]["samples"] == 3
    assert 3 * 10 < report["chunks"] <= sent
    latency = report["latency_ms"]
    assert 0 <= latency["p50"] <= latency["p99"] <= latency["max"] > 0


@pytest.mark.parametrize("listens, cause", [(False, "start `sprawl-server`"),
                                            (True, "allow more --seconds")])
def test_clients_without_a_view_count_as_failed(listens, cause):
    with socket.socket() as door:
        door.bind(("127.0.0.1", 0))
        if listens:
            door.listen()
        done, report = load("127.0.0.1:%d" % door.getsockname()[1], "--clients", 4,
                            "--seconds", 0.3 if listens else 1000)
    assert (done.returncode, report["failed"], report["latency_ms"]["p99"]) == (1, 4, None)
    assert done.stderr.count("\n") == 1 and cause in done.stderr


def test_standard_input_may_be_closed():
    with socket.socket() as door:
        door.bind(("127.0.0.1", 0))
        done = subprocess.run(["sh", "-c", '"$@" <&-', "sh", BUILD / "sprawl", "load",
                               "127.0.0.1:%d" % door.getsockname()[1]], capture_output=True,
                              timeout=PATIENCE)
    assert done.returncode == 1 and done.stderr.count(b"\n") == 1


@pytest.mark.parametrize("arguments", [["--clients", 0], ["--seconds", 5, "--join-seconds", 5],
                                       ["host:port"]])
def test_bad_usage(arguments):
    done = run("sprawl", "load", *arguments)
    assert (done.returncode, done.stdout) == (2, "")


def carry(source, sink, delay, bytes_per_second):
    """One direction of a slow link. Returns when the source has closed."""
    in_flight = queue.Queue()

    def deliver():
        with contextlib.suppress(OSError):
            for due, data in iter(in_flight.get, None):
                time.sleep(max(0, due - time.monotonic()))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    far_end = threading.Thread(target=deliver)
    far_end.start()
    sent_at = 0
    with contextlib.suppress(OSError):
        while data := source.recv(4096):
            sent_at = max(sent_at, time.monotonic()) + len(data) / bytes_per_second
            in_flight.put((sent_at + delay, data))
    in_flight.put(None)
    far_end.join()


def proxy_once(door, address, round_trip, bytes_per_second):
    host, port = address.split(":")
    with door.accept()[0] as client, socket.create_connection((host, port)) as server:
        for end in (client, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        link = (round_trip / 2, bytes_per_second)
        upstream = threading.Thread(target=carry, args=(client, server, *link))
        upstream.start()
        carry(server, client, *link)
        upstream.join()


@pytest.mark.full
def test_a_cold_view_is_bound_by_bandwidth_not_by_round_trips():
    round_trip, bytes_per_second = 0.1, 10e6 / 8
    with Server() as server, socket.create_server(("127.0.0.1", 0)) as door:
        # The server has the chunks already, so that its speed does not count as round trips.
        load(server.stream, "--clients", 1, "--seconds", 3, "--speed", 0)
        proxy = threading.Thread(target=proxy_once, daemon=True,
                                 args=(door, server.stream, round_trip, bytes_per_second))
        proxy.start()
        _, report = load("127.0.0.1:%d" % door.getsockname()[1], "--clients", 1, "--seconds", 5,
                         "--speed", 0)
        proxy.join()
    transfer = report["bytes_received"] / bytes_per_second
    idle = report["first_view_ms"]["max"] / 1000 - transfer
    print(f"{transfer:.2f} s of transfer and {idle / round_trip:.1f} round trips")
    # The greeting and the first request take one each. Waiting level by level would take ten.
    assert idle < min(transfer, 4 * round_trip)
