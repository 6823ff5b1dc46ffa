"""The browser client in headless Chromium, with drawing left aside."""
import time

from browser import NO_DRAWING, SOFTWARE_WEBGL, Tab, chromium, static_host
from measures import NO_DRIVER, commas

FLIGHT_SECONDS = 4
SIZE = 1280, 720


def first_visit(tab, address):
    tab.command("Network.clearBrowserCache")
    tab.open(address, NO_DRAWING, SIZE)
    tab.wait_for_textures()
    return {"first_bytes": tab.bytes_before_the_picture(),
            "complete_s": tab.script("return probe.reached.ready") / 1000}


def script_ms_a_frame(tab):
    """The CPU time of the page's thread in scripts and WebAssembly, decoding included."""
    def reading():
        metrics = tab.command("Performance.getMetrics")["metrics"]
        seconds, = [it["value"] for it in metrics if it["name"] == "ScriptDuration"]
        return 1000 * seconds, tab.script("return probe.frames")

    tab.command("Performance.enable", timeDomain="threadTicks")
    tab.pass_frames(60)
    with tab.holding("KeyW"):
        start_ms, start_frames = reading()
        time.sleep(FLIGHT_SECONDS)
        end_ms, end_frames = reading()
    tab.command("Performance.disable")
    return (end_ms - start_ms) / (end_frames - start_frames)


def web(draw):
    places = {"forest": f"at={commas(draw.forest)}&look=0,-15&", "city": ""}
    with draw.server() as server, static_host() as site, chromium(*SOFTWARE_WEBGL) as driver:
        tab, play = Tab(driver), f"http://{server.admin}/play"
        figures = {"served": first_visit(tab, play), "static": first_visit(tab, site), "places": {}}

        first_visit(tab, play)
        for name, view in draw.views().items():
            tab.open(f"{play}#{places[name]}quality=high", NO_DRAWING, SIZE)
            own = {"cpu_ms": script_ms_a_frame(tab), "wasm_mib": tab.wasm_mib()}
            figures["bytes_fetched_again"] = sum(file["bytes"] for file in tab.fetched()
                                                 if "/play/" in file["url"])
            driver.get("about:blank")
            native = draw.measure("viewer", server.stream, *view, env=NO_DRIVER)
            figures["places"][name] = {**own, "native_cpu_ms": native["cpu_ms"]}
    return figures
