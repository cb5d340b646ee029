"""Measures Étape beside its peers: bench.py BUILD [NAME…]."""

import os
import sys
from pathlib import Path

import crowd
import dispatch
import layout
import searches
import simulator
import sizes

BENCHMARKS = {
    "c": dispatch.generated_c,
    "regions": searches.regions,
    "gdscript": crowd.crowd,
    "simulator": simulator.simulator,
    "minimize": searches.minimize,
    "prove": searches.prove,
    "recogniser": searches.recogniser,
    "drawing": sizes.drawing,
    "layout": layout.layout,
    "growth": sizes.growth,
    "window": sizes.window,
}


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    names = sys.argv[2:] or list(BENCHMARKS)
    if not set(names) <= set(BENCHMARKS):
        sys.exit(f"the benchmarks are: {' '.join(BENCHMARKS)}")
    (build / "bench").mkdir(exist_ok=True)
    os.chdir(build / "bench")
    print(
        f"{'work':<34} {'unit':<20} {'Étape':>10}   {'beside':<27}  "
        f" {'ratio':>8}"
    )
    for name in names:
        BENCHMARKS[name](build)


if __name__ == "__main__":
    main()
