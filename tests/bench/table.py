"""Turns figures into rows with targets. Where Luanti did not run, those set by it are left out."""
from dataclasses import dataclass
from typing import Optional

STB_LEADS = {"hills": 15, "forest": 11, "caves": 8}  # twice the fastest public mesher's


@dataclass
class Row:
    name: str
    value: float
    unit: str
    least: Optional[float] = None
    most: Optional[float] = None

    @property
    def holds(self):
        if self.least is not None:
            return self.value >= self.least
        return None if self.most is None else self.value <= self.most

    def __str__(self):
        target = (f">= {show(self.least)}" if self.least is not None
                  else f"<= {show(self.most)}" if self.most is not None else "")
        verdict = {True: "ok", False: "MISSED", None: ""}[self.holds]
        return f"{self.name:<58}{show(self.value):>11} {self.unit:<9}{target:<15}{verdict}".rstrip()


def show(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def luanti(figures, _):
    yield Row("Luanti: generation", figures["m2_per_cpu_s"], "m2/CPU-s")
    yield Row("Luanti: launch to a filled 190 m view", figures["filled_s"], "s")
    yield Row("Luanti: frame rate at 190 m", figures["fps"], "fps")
    yield Row("Luanti: client's peak memory", figures["peak_mib"], "MiB")


def meshers(figures, _):
    for scene, racers in figures.items():
        peer = racers["stb_voxel_render"]["us"]
        for name, lap in racers.items():
            yield Row(f"mesher, {scene}: {name} ({lap['quads']:,.0f} quads)", lap["us"], "us")
            if name in ("AVX-512", "AVX2"):
                lead = STB_LEADS[scene] / (1 if name == "AVX-512" else 2)
                yield Row("    against stb_voxel_render", peer / lap["us"], "x", least=lead)


def chunks(figures, _):
    for rank, (path, times) in enumerate(figures["paths"].items()):
        yield Row(f"land chunk made and encoded: {path}",
                  times["build_us"] + times["encode_us"], "us", most=None if rank else 400)
        if rank == 0:
            yield Row("    of which encoding", times["encode_us"], "us")
    yield Row("land chunk decoded, meshed and checked", figures["decode_us"], "us")
    yield Row("wire size at full detail", figures["wire_bytes"] / 64 ** 2, "B/m2", most=1.4)
    yield Row("    its land against quads of 8 bytes through zstd -1",
              figures["wire_bytes_of_land"] / figures["eight_byte_quads_zstd_bytes"], "x", most=0.5)
    yield Row("two workers against one", figures["two_workers_per_s"] / figures["one_worker_per_s"],
              "x", least=1.8)
    for preset, slowest_us in figures["slowest_cold_us"].items():
        yield Row(f"slowest chunk of any level, from a new generator: {preset}", slowest_us / 1000,
                  "ms", most=5)


def stream(figures, peer):
    yield Row("ground made and sent, by the server's CPU time", figures["m2_per_cpu_s"], "m2/CPU-s")
    if peer:
        yield Row("    against Luanti", figures["m2_per_cpu_s"] / peer["m2_per_cpu_s"], "x",
                  least=300)
    yield Row("    over a WebSocket", figures["websocket_m2_per_cpu_s"], "m2/CPU-s")
    yield Row("clients at once that get the bytes of one alone",
              figures["clients_with_the_same_bytes"], "of 8", least=8)


def views(figures, peer):
    near, growth, city = figures["16km"], figures["growth"], figures["endless_city"]
    yield Row("cold 16 km view: all chunks there", near["complete_ms"] / 1000, "s", most=2)
    yield Row("    launch to its picture on disk", near["wall_s"], "s",
              most=peer and peer["filled_s"] / 4)
    yield Row("    bytes, median of five places", near["bytes_received"] / 1e6, "MB", most=2)
    yield Row("    bytes, most", figures["most_bytes_16km"] / 1e6, "MB", most=2)
    for name, key in (("time", "complete_ms"), ("server's CPU time", "server_cpu_s"),
                      ("bytes", "bytes_received"), ("client's memory", "peak_mib")):
        yield Row(f"64 km against 16 km: {name}, median of five", growth[key], "x", most=1.5)
        yield Row("    most", max(place[key] for place in figures["growth_by_place"]), "x")
    yield Row("city: cold 16 km view", figures["city"]["bytes_received"] / 1e6, "MB", most=1.5)
    yield Row("endless city: cold 16 km view", city["bytes_received"] / 1e6, "MB", most=1.5)
    yield Row("    client's peak memory", city["peak_mib"], "MiB", most=400)


def windows(figures, peer):
    for place, qualities in figures.items():
        low, high = qualities["low"], qualities["high"]
        yield Row(f"window over {place}, 1280x720, software GL: low", low["fps"], "fps",
                  least=peer and 2 * peer["fps"])
        yield Row("    peak memory", low["peak_mib"], "MiB", most=peer and peer["peak_mib"])
        yield Row("    at night", qualities["night"]["fps"], "fps")
        yield Row("    high", high["fps"], "fps")


def frames(figures, _):
    flight = figures["flight"]
    yield Row("flying at 100 m/s: median frame", flight["median_ms"], "ms")
    yield Row("    99th percentile against it", flight["p99_ms"] / flight["median_ms"], "x",
              most=1.5)
    yield Row("    99th percentile, each against the 15 frames around it",
              flight["p99_against_neighbours"], "x")
    yield Row("    holes, at 100 points a frame", flight["holes"], "", most=0)
    yield Row("    longest backlog of uploads", flight["most_seconds_behind"], "s")
    for place, painters in figures["painters"].items():
        for painter, film in painters.items():
            if isinstance(film, dict):
                yield Row(f"frame off screen over {place}, low: {painter}", film["median_ms"], "ms")
    for place, frame in figures["undrawn"].items():
        yield Row(f"client's own CPU time over {place}, high", frame["cpu_ms"], "ms/frame", most=1)
        yield Row("    draw calls", frame["draw_calls"], "")


def calls(figures, _):
    yield Row("server start", figures["server_start_ms"], "ms")
    for route, milliseconds in figures["routes_ms"].items():
        yield Row(f"GET {route}", milliseconds, "ms")
    for name, key in (("triangles of a chunk", "triangulate_us"), ("ray cast", "ray_us"),
                      ("box sweep", "sweep_us"), ("ground height", "ground_us")):
        yield Row(f"library: {name}", figures["library"][key], "us")
        yield Row("    over a city", figures["library_in_city"][key], "us")
    yield Row("10 street poses proposed", figures["poses"]["propose_10_s"], "s")
    yield Row("a pose captured, four layers at 640x360", figures["poses"]["frame_s"], "s")
    for area, export in figures["exports"].items():
        yield Row(f"export {area} ({export['bytes'] / 1e6:,.0f} MB)", export["wall_s"], "s", most=2)


def web(figures, _):
    served, static = figures["served"], figures["static"]
    yield Row("browser: files before the first picture", served["first_bytes"] / 1e6, "MB",
              most=1.5)
    yield Row("    fetched again on a second visit", figures["bytes_fetched_again"], "B", most=0)
    yield Row("    link to a complete 16 km view, drawing aside", served["complete_s"], "s", most=3)
    yield Row("    the same on the static site", static["complete_s"], "s")
    for place, frame in figures["places"].items():
        yield Row(f"browser over {place}, high: wasm memory", frame["wasm_mib"], "MiB", most=256)
        yield Row("    its own CPU time", frame["cpu_ms"], "ms/frame")
        yield Row("    against the native client", frame["cpu_ms"] / frame["native_cpu_ms"], "x",
                  most=2)
