"""Measures a server of its own, on loopback, under load and beside misbehaving connections.

Run `make` first. Each line ends in its verdict, and the exit status is 1 if a target was missed.
"""
import argparse
import contextlib
import json
import re
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))

import nuisances  # noqa: E402
from harness import BUILD, Server, wait_until  # noqa: E402
from raw_client import PING, PONG, RawClient, message, square  # noqa: E402

MIB = 1 << 20


def report(text, met):
    print(f"{text}: {'ok' if met else 'MISSED'}", flush=True)
    return met


def memory(server, field="VmHWM"):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(field + r":\s*(\d+)", status)[1]) * 1024


def check_memory(server, clients):
    allowed = server.json("/v1/stats")["cache"]["limit_bytes"] + 64 * MIB + clients * 65536
    return report(f"  peak memory {memory(server) / MIB:.0f} MiB of {allowed / MIB:.0f} allowed",
                  memory(server) <= allowed)


def start_load(address, clients, seconds, join_seconds=0, speed=15, spread=100000):
    return subprocess.Popen([BUILD / "sprawl", "load", address, f"--clients={clients}",
                             f"--seconds={seconds}", f"--join-seconds={join_seconds}",
                             f"--speed={speed}", f"--spread={spread}"], stdout=subprocess.PIPE)


def result_of(load):
    return json.loads(load.communicate()[0])


def fly(clients, seconds, join_seconds, most_p99):
    with Server("--quiet") as server:
        result = result_of(start_load(server.stream, clients, seconds, join_seconds))
        latency, first_view = result["latency_ms"], result["first_view_ms"]
        met = not result["failed"] and latency["samples"] and latency["p99"] <= most_p99
        return report(f"{clients} flyers: {result['failed']} failed, {result['chunks']} chunks, "
                      f"first view p99 {first_view['p99']} ms, then p50 {latency['p50']} ms and "
                      f"p99 {latency['p99']} ms", bool(met)) & check_memory(server, clients)


def flyers(sizes):
    return fly(sizes.flyers, sizes.seconds, sizes.join_seconds, most_p99=100)


def crowd(sizes):
    return fly(sizes.crowd, sizes.crowd_seconds, sizes.join_seconds, most_p99=float("inf"))


def idle(sizes):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with Server("--quiet") as server, contextlib.ExitStack() as stack:
        before = memory(server)
        clients = [stack.enter_context(RawClient(server.stream)) for _ in range(sizes.idle)]
        end = time.monotonic() + sizes.seconds
        while time.monotonic() < end:
            time.sleep(min(sizes.seconds, 20))
            for client in clients:
                client.send(message(PING))
        held = sum(client.receive() == PONG for client in clients)
        held = min(held, server.json("/v1/stats")["clients"]["connected"])
        each = (memory(server) - before) / sizes.idle
        return report(f"{held} of {sizes.idle} idle connections held, at {each:.0f} B each",
                      held == sizes.idle) & check_memory(server, sizes.idle)


def p99_of_fresh_chunks(server, seconds):
    """In milliseconds, of a client that wants the next row of a level-0 view, as a flyer does."""
    x, _, z = (metres // 64 for metres in server.json("/v1/world")["spawn"])
    waits, end = [], time.monotonic() + seconds
    with RawClient(server.stream) as client:
        while time.monotonic() < end:
            x += 2
            start = time.monotonic()
            client.fetch(square(0, 2, x, z))
            waits.append(time.monotonic() - start)
            assert server.request("/healthz").status == server.request("/metrics").status == 200
            time.sleep(0.01)
    return 1000 * statistics.quantiles(waits, n=100, method="inclusive")[98]


def neighbours(sizes):
    met = True
    for nuisance in nuisances.ALL:
        with Server("--quiet", "--http", "127.0.0.1:0") as server:
            with nuisances.running(nuisance, server):
                p99 = p99_of_fresh_chunks(server, sizes.nuisance_seconds)
            habit = nuisance.__name__.replace("_", " ")
            met &= report(f"beside one that {habit}: p99 {p99:.1f} ms, "
                          f"{memory(server) / MIB:.0f} MiB", p99 <= 50)
    return met


def cold_view_ms(nuisance):
    """The median of three, each on a new server. The nuisance shares its CPUs."""
    def once():
        with Server("--quiet", "--http", "127.0.0.1:0") as server:
            with nuisances.running(nuisance, server):
                time.sleep(1)
                if nuisance is nuisances.takes_every_seat:
                    wait_until(lambda: len(set(server.json("/v1/stats")["clients"].values())) == 1)
                view = result_of(start_load(server.stream, 1, 1, spread=0))["first_view_ms"]
            server.kill()  # a drain would serve all that the nuisance has left
        return view["p50"] if view["samples"] else float("inf")
    return statistics.median(once() for _ in range(3))


def addresses(_):
    alone, met = cold_view_ms(nuisances.does_nothing), True
    for nuisance in nuisances.CROWDS:
        beside = cold_view_ms(nuisance)
        met &= report(f"a cold view beside an address that {nuisance.__name__.replace('_', ' ')}: "
                      f"{beside:.0f} ms, {beside / alone:.1f} times {alone:.0f}",
                      beside <= 3 * alone)
    return met


def soak(sizes):
    """Fast flyers and a small cache, so that the cache is full early and turns over many times."""
    with Server("--quiet", "--cache-mb", sizes.soak_cache_mb) as server:
        load = start_load(server.stream, sizes.soak_clients, sizes.soak_seconds,
                          sizes.soak_seconds / 20, speed=60)
        samples = []
        for _ in range(10):
            time.sleep(sizes.soak_seconds / 10.1)
            samples.append(memory(server, "VmRSS") / MIB)
        result = result_of(load)
        evictions = server.json("/v1/stats")["cache"]["evictions"]
        flat = samples[-1] <= samples[4] * 1.02 + 1
        return report(f"soak: {result['failed']} failed, {evictions} evictions, MiB by tenths " +
                      " ".join(f"{sample:.1f}" for sample in samples),
                      flat and evictions > 0 and not result["failed"]
                      ) & check_memory(server, sizes.soak_clients)


def routes(_):
    """Prints times, and has no target."""
    with Server("--quiet") as server:
        x, _, z = server.json("/v1/world")["spawn"]
        paths = [["/healthz"] * 9, ["/v1/world"] * 9, ["/v1/stats"] * 9, ["/metrics"] * 9,
                 [f"/v1/locate?x={x + 9000 * i}&z={z}" for i in range(9)]]
        for suffix in ("", ".png", ".glb"):
            for level in (0, 2, 5, 9):
                paths.append([f"/v1/chunks/{level}/{(x >> 6 + level) + i}/{z >> 6 + level}{suffix}"
                              for i in range(9)])
        for row in paths:
            times, sizes = [], []
            for path in row:
                start = time.monotonic()
                sizes.append(len(server.request(path).body))
                times.append(1000 * (time.monotonic() - start))
            print(f"{row[0]:36} median {statistics.median(times):6.2f} ms, "
                  f"worst {max(times):6.2f} ms, {statistics.median(sizes):8} B")
    return True


SCENARIOS = {run.__name__: run for run in (flyers, crowd, idle, neighbours, addresses, routes,
                                           soak)}
SIZES = {  # each one's default, and its largest value
    "flyers": (300, 5000), "crowd": (1000, 5000), "idle": (10000, 10000),
    "seconds": (90, 600), "crowd_seconds": (300, 1200), "join_seconds": (30, 300),
    "nuisance_seconds": (10, 60),
    "soak_clients": (100, 1000), "soak_seconds": (600, 3600), "soak_cache_mb": (64, 1024),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=SCENARIOS)
    for name, (default, most) in SIZES.items():
        parser.add_argument("--" + name.replace("_", "-"), type=int, default=default, metavar="N",
                            help=f"1 to {most} ({default})")
    sizes = parser.parse_args()
    for name, (_, most) in SIZES.items():
        if not 1 <= getattr(sizes, name) <= most:
            parser.error(f"--{name.replace('_', '-')} must be 1 to {most}")
    return not all([SCENARIOS[name](sizes) for name in sizes.only])


if __name__ == "__main__":
    sys.exit(main())
