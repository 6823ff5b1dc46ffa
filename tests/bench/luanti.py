"""Luanti (Minetest 5.6), from its package, on loopback with a home and settings of its own."""
import contextlib
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from harness import PATIENCE, environment
from processes import HEIGHT, WIDTH, peak_mib, running, screen

PROGRAM = "/usr/games/minetest"
VIEW_METRES = 190
WATCH_SECONDS = 20

SETTINGS = f"""
bind_address = 127.0.0.1
ipv6_server = false
server_announce = false
serverlist_url =
contentdb_url =
update_information_url =
mg_name = v7
fixed_map_seed = 1
num_emerge_threads = 1
time_speed = 0
world_start_time = 12000
static_spawnpoint = 0, 70, 0
viewing_range = {VIEW_METRES}
screen_w = {WIDTH}
screen_h = {HEIGHT}
enable_fog = false
enable_sound = false
fps_max = 1000
fps_max_unfocused = 1000
"""

GENERATED_METRES = 640
GENERATE = """
minetest.after(0, function()
    local start = os.clock()
    minetest.emerge_area({x = -352, y = -32, z = -352}, {x = 287, y = 127, z = 287},
        function(_, _, remaining)
            if remaining == 0 then minetest.log("action", "CPU seconds " .. os.clock() - start) end
        end)
end)
"""

HOLD_THE_PLAYER = """
minetest.register_on_joinplayer(function(player)
    player:set_physics_override({gravity = 0, speed = 0})
    player:set_pos({x = 0, y = 70, z = 0})
    player:set_look_vertical(math.rad(15))
    player:set_look_horizontal(0)
    player:set_sky({type = "plain", base_color = "#ff00ff", clouds = false})
    player:set_sun({visible = false, sunrise_visible = false})
    player:hud_set_flags({hotbar = false, healthbar = false, wielditem = false, crosshair = false})
end)
"""


def free_port():
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def read_until(server, words):
    for line in server.stderr:
        if words in line:
            return line
    raise SystemExit(f"Luanti's server ended without saying '{words}'")


@contextlib.contextmanager
def home():
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "settings").write_text(SETTINGS)
        yield Path(folder)


@contextlib.contextmanager
def fresh_server(folder, script):
    world = Path(tempfile.mkdtemp(dir=folder))
    (world / "world.mt").write_text("gameid = minetest\n")
    (world / "worldmods/bench").mkdir(parents=True)
    (world / "worldmods/bench/init.lua").write_text(script)
    port = free_port()
    command = [PROGRAM, "--server", "--config", folder / "settings", "--world", world,
               "--port", port]
    env = environment(HOME=folder)
    with running(command, env=env, stderr=subprocess.PIPE, text=True) as server:
        read_until(server, "listening on")
        yield server, port


def generation():
    with home() as folder, fresh_server(folder, GENERATE) as (server, _):
        seconds = float(read_until(server, "CPU seconds").split()[-1])
    return {"m2_per_cpu_s": GENERATED_METRES ** 2 / seconds}


def land_in_view(display):
    """How many pixels are not sky, or None while there is no sky yet."""
    blue, green, red = display.pixels().transpose(2, 0, 1)
    sky = (red > 150) & (green < 40) & (blue > 150)
    return int((~sky).sum()) if sky.mean() > 0.1 else None


def watch(folder, display, seconds):
    """Joins a fresh world, and notes the land in view until `seconds` after the sky shows."""
    with fresh_server(folder, HOLD_THE_PLAYER) as (_, port):
        command = [PROGRAM, "--config", folder / "settings", "--address", "127.0.0.1",
                   "--port", port, "--name", "bench", "--go"]
        start, seen = time.monotonic(), []
        with running(command, env=environment(HOME=folder, **display.env)) as client:
            while not seen or seen[-1][0] < seen[0][0] + seconds:
                time.sleep(0.1)
                elapsed, land = time.monotonic() - start, land_in_view(display)
                if client.poll() is not None or elapsed > PATIENCE:
                    raise SystemExit("Luanti's client showed no world")
                if land is not None:
                    seen.append((elapsed, land))
            return seen, peak_mib(client)


def view():
    with home() as folder, screen() as display:
        watch(folder, display, 0)  # fills the cache of textures
        seen, memory = watch(folder, display, WATCH_SECONDS)
        filled = next(elapsed for elapsed, land in seen if land >= 0.99 * seen[-1][1])
        return {"filled_s": filled, "fps": display.last_frame_rate(), "peak_mib": memory}
