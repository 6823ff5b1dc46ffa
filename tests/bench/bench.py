"""Measures Sprawl and its peers in one run, prints a table and writes bench.json."""
import argparse
import dataclasses
import json
import random

import luanti
import measures
import table
import web
from harness import BUILD
from processes import machine

# In the order that they run: Luanti sets the targets of later parts.
PARTS = {
    "luanti": (lambda _: {**luanti.generation(), **luanti.view()}, table.luanti),
    "meshers": (measures.meshers, table.meshers),
    "chunks": (measures.chunks, table.chunks),
    "stream": (measures.stream, table.stream),
    "views": (measures.views, table.views),
    "windows": (measures.windows, table.windows),
    "frames": (measures.frames, table.frames),
    "calls": (measures.calls, table.calls),
    "web": (web.web, table.web),
}


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("--draw", type=int, default=random.randrange(1_000_000),
                        help="repeat the seed and the places of an earlier run")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART",
                        help=f"some of: {' '.join(PARTS)}")
    options = parser.parse_args()

    host = machine()
    draw = measures.Draw(options.draw)
    print(f"{host['cores']} cores of {host['cpu']}, load {host['load_before']:.1f}")
    print(f"--draw {draw.number}: seed {draw.seed}, forest at {measures.commas(draw.forest)}, "
          f"city at {measures.commas(draw.city)}")
    figures, rows = {}, []
    for name, (measure, tabulate) in PARTS.items():
        if name in options.only:
            figures[name] = measure(draw)
            new_rows = list(tabulate(figures[name], figures.get("luanti")))
            print("", *new_rows, sep="\n", flush=True)
            rows += new_rows

    places = {"forest": draw.forest, "city": draw.city, "land": draw.land}
    report = {"machine": host, "draw": draw.number, "seed": draw.seed, "places": places,
              "rows": [{**dataclasses.asdict(row), "holds": row.holds} for row in rows],
              "figures": figures}
    (BUILD / "bench.json").write_text(json.dumps(report, indent=1) + "\n")
    verdicts = [row.holds for row in rows if row.holds is not None]
    print(f"\n{sum(verdicts)} of {len(verdicts)} targets hold. "
          f"All figures are in {BUILD / 'bench.json'}.")


if __name__ == "__main__":
    main()
