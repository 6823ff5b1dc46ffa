"""Sprawl, measured through its programs. Each function takes the run's draw and returns figures."""
import json
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import BUILD, Server, environment
from processes import SOFTWARE_GL, cpu_seconds, peak_mib, run, running, screen
from raw_client import RawClient, square
from websocket_client import WebSocketClient

REACH = 1_000_000
WINDOW_SECONDS = 10
VIEW_ROUNDS = 3
GROWING = ("complete_ms", "server_cpu_s", "bytes_received", "peak_mib")
NO_DRIVER = {**SOFTWARE_GL, "GALLIUM_NOOP": "true", "GALLIUM_THREAD": "0"}


class Draw:
    """A seed and places on its land, which all follow from one number."""

    def __init__(self, number):
        self.number, self.seed = number, f"bench-{number}"
        self.random = random.Random(number)
        with self.server() as server:
            self.city = server.json("/v1/world")["spawn"]
            self.forest = self.find(server, lambda place: place["biome"] == "forest")
            self.land = [self.find(server, lambda place: place["ground_y"] > 0) for _ in range(40)]

    def server(self, *arguments):
        return Server("--seed", self.seed, "--quiet", *arguments, token="bench")

    def find(self, server, suits):
        """A camera 70 m over the middle of some 1,000 m that suit."""
        while True:
            x, z = (self.random.randrange(-REACH, REACH) for _ in range(2))
            around = [(0, 0), (-500, -500), (-500, 500), (500, -500), (500, 500)]
            if all(suits(server.json(f"/v1/locate?x={x + i}&z={z + j}")) for i, j in around):
                return [x, server.json(f"/v1/locate?x={x}&z={z}")["ground_y"] + 70, z]

    def views(self):
        return {"forest": looking_from(self.forest), "city": []}

    def measure(self, name, *arguments, env=None):
        return run("sprawl-bench", "--measure", name, "--draw", self.number, *arguments, env=env)


def commas(numbers):
    return ",".join(map(str, numbers))


def looking_from(place):
    return ["--at", commas(place), "--look", "0,-15"]


def chunks_around(place, side):
    return square(0, side, place[0] // 64 - side // 2, place[2] // 64 - side // 2)


def medians(runs):
    return {name: statistics.median(one[name] for one in runs)
            for name, value in runs[0].items() if not isinstance(value, str)}


def meshers(draw):
    figures = draw.measure("meshers")
    return {scene: figures[scene] for scene in ("hills", "forest", "caves")}


def chunks(draw):
    return draw.measure("chunks", "--seed", draw.seed)


def stream(draw):
    patches = [chunks_around(place, 10) for place in draw.land]

    def fetch(server, wanted, join=RawClient, port="stream"):
        with join(server.ready[port]) as client:
            return [client.fetch(keys) for keys in wanted]

    def fetch_alone(*way):
        with draw.server() as server:
            start = cpu_seconds(server.process)
            chunks = fetch(server, patches, *way)
            return chunks, sum(map(len, patches)) * 64 * 64 / (cpu_seconds(server.process) - start)

    alone, rate = fetch_alone()
    _, websocket_rate = fetch_alone(WebSocketClient, "admin")
    with draw.server() as server, ThreadPoolExecutor(8) as pool:
        crowd = list(pool.map(lambda _: fetch(server, patches[:4]), range(8)))
    return {"m2_per_cpu_s": rate, "websocket_m2_per_cpu_s": websocket_rate,
            "clients_with_the_same_bytes": crowd.count(alone[:4])}


def cold_view(draw, view, *settings):
    with draw.server(*settings) as server, tempfile.TemporaryDirectory() as folder:
        figures = run("sprawl", "capture", server.stream, *view, "--quality", "low",
                      "--out", f"{folder}/view.png", env=SOFTWARE_GL)
        return {**figures, "server_cpu_s": cpu_seconds(server.process)}


def quickest(runs):
    """Whatever else the machine does can only add time, so the least is the truest."""
    return {**medians(runs), **{name: min(one[name] for one in runs)
                                for name in ("complete_ms", "server_cpu_s")}}


def near_and_far(draw, view):
    """The two take turns, so that a slow spell of the machine falls on both."""
    rounds = [(cold_view(draw, view), cold_view(draw, [*view, "--view-distance", 64000]))
              for _ in range(VIEW_ROUNDS)]
    return list(map(quickest, zip(*rounds)))


def views(draw):
    """The first view fills the driver's cache of shaders, as Luanti's first does its textures."""
    cold_view(draw, [])
    places = [[], looking_from(draw.forest), *map(looking_from, draw.land[:3])]
    near, far = zip(*[near_and_far(draw, view) for view in places])
    growths = [{name: wide[name] / narrow[name] for name in GROWING}
               for narrow, wide in zip(near, far)]
    return {"16km": medians(near), "64km": medians(far),
            "growth": medians(growths), "growth_by_place": growths,
            "most_bytes_16km": max(one["bytes_received"] for one in near),
            "city": near[0], "endless_city": cold_view(draw, [], "--preset", "city")}


def windows(draw):
    def watch(server, *view):
        with screen() as display:
            command = [BUILD / "sprawl", server.stream, *view]
            with running(command, env=environment(**display.env)) as client:
                time.sleep(WINDOW_SECONDS)
                memory = peak_mib(client)
            return {"fps": display.last_frame_rate(), "peak_mib": memory}

    with draw.server() as server:
        kinds = {"low": ["--quality", "low"], "night": ["--quality", "low", "--time", "22:00"],
                 "high": ["--quality", "high"]}
        return {name: {kind: watch(server, *view, *options) for kind, options in kinds.items()}
                for name, view in draw.views().items()}


def frames(draw):
    """Mesa's no-op driver takes every call and draws nothing, leaving the client's own time."""
    with draw.server() as server:
        high_up = looking_from([draw.forest[0], draw.forest[1] + 80, draw.forest[2]])
        low = [server.stream, "--quality", "low"]
        return {"flight": draw.measure("flight", *low, *high_up),
                "painters": {name: draw.measure("painters", *low, *view, env=SOFTWARE_GL)
                             for name, view in draw.views().items()},
                "undrawn": {name: draw.measure("frames", server.stream, *view, env=NO_DRIVER)
                            for name, view in draw.views().items()}}


def route_times(draw, server):
    """Median milliseconds, each time for something that is not in the cache."""
    def median_ms(pattern):
        times = []
        for x, _, z in draw.land:
            keys = {f"L{level}": f"{level}/{x >> 6 + level}/{z >> 6 + level}" for level in range(8)}
            path, start = pattern.format(x=x, z=z, **keys), time.monotonic()
            assert server.request(path).status == 200, path
            times.append(1000 * (time.monotonic() - start))
        return statistics.median(times)

    patterns = ["/healthz", "/v1/world", "/v1/stats", "/v1/clients", "/metrics", "/",
                "/v1/locate?x={x}&z={z}", "/v1/chunks/{L0}", "/v1/chunks/{L6}",
                "/v1/stats/chunks/{L1}", "/v1/chunks/{L0}.png", "/v1/chunks/{L7}.png",
                "/v1/chunks/{L0}.glb", "/v1/chunks/{L7}.glb"]
    return {pattern: median_ms(pattern) for pattern in patterns}


def pose_times(server, folder):
    start = time.monotonic()
    with open(f"{folder}/poses.json", "w") as poses:
        command = [BUILD / "sprawl", "poses", server.stream, "--count", 10, "--kind", "street"]
        with running(command, stdout=poses) as proposer:
            proposer.wait()
    propose = time.monotonic() - start
    count = len(json.loads(Path(poses.name).read_text()))
    shoot = run("sprawl", "capture", server.stream, "--poses", poses.name, "--out-dir", folder,
                "--size", "640x360", "--layers", "color,depth,labels,instances")
    return {"propose_10_s": propose, "frame_s": shoot["wall_s"] / count}


def calls(draw):
    def export(place, side):
        x, z = place[0] - side // 2, place[2] - side // 2
        return run("sprawl", "export", "--seed", draw.seed, "--out", f"{folder}/area.glb",
                   "--area", commas([x, z, x + side, z + side]))

    start = time.monotonic()
    with draw.server() as server, tempfile.TemporaryDirectory() as folder:
        return {"server_start_ms": 1000 * (time.monotonic() - start),
                "routes_ms": route_times(draw, server),
                "library": draw.measure("library", server.stream, *looking_from(draw.forest)),
                "library_in_city": draw.measure("library", server.stream),
                "poses": pose_times(server, folder),
                "exports": {"64 m of forest": export(draw.forest, 64),
                            "1 km2 of forest": export(draw.forest, 1000),
                            "1 km2 of city": export(draw.city, 1000)}}
