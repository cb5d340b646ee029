"""Measures Étape's diagrams of some machines beside ELK Layered's."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

import elk
from measure import HERE, REAL, children_seconds
from readability import Figures, measure

MACHINES = [
    *sorted(REAL.glob("*.fsm.json")),
    *sorted((HERE / "machines" / "layout").glob("*.fsm.json")),
]
COUNTS = "crossings", "faults", "shared", "astray"


@dataclass
class Result:
    figures: Figures
    seconds: float


def run(*command: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(words)} failed:\n{done.stderr}")
    return done.stdout


def name_of(machine: Path) -> str:
    return machine.name.split(".")[0]


def draw(
    etape: Path, machine: Path, arrange: bool, pictures: Optional[Path]
) -> tuple[dict, float]:
    """Étape's drawing, and the seconds that arranging it took."""
    with tempfile.TemporaryDirectory() as folder:
        shown = Path(folder, "arranged.fsm.json") if arrange else machine
        start = children_seconds()
        if arrange:
            run(etape, "layout", machine, "-o", shown)
        seconds = children_seconds() - start
        if pictures:
            pictures.mkdir(parents=True, exist_ok=True)
            picture = pictures / f"{name_of(machine)}.png"
            run(etape, "export", shown, "--to", "png", "-o", picture)
        geometry = run(etape, "export", shown, "--to", "geometry", "-o", "-")
    return json.loads(geometry), seconds


def cells(results: list[Result]) -> list[str]:
    """One side's figures for a machine, or for several together."""
    figures = [result.figures for result in results]

    def total(name: str) -> float:
        return sum(getattr(each, name) for each in figures)

    return [
        f"{statistics.geometric_mean(each.zoom for each in figures):.2f}",
        *(str(sum(len(getattr(f, name)) for f in figures)) for name in COUNTS),
        f"{total('slanted') / max(1, total('length')):.0%}",
        f"{total('bends') / max(1, total('arrows')):.1f}",
        f"{max(result.seconds for result in results):.2f}",
    ]


def print_line(name: str, states: object, ratio: str, rest: list[str]) -> None:
    columns = " ".join(f"{cell:^11}" for cell in rest)
    print(f"{name[:22]:<22} {states:>6} {ratio:>6} {columns}".rstrip())


def print_row(
    name: str, states: int, pairs: list[tuple[Result, Result]]
) -> None:
    ratio = statistics.geometric_mean(
        ours.figures.zoom / theirs.figures.zoom for ours, theirs in pairs
    )
    ours, theirs = (cells(list(side)) for side in zip(*pairs))
    both = [f"{a:>5}/{b:<5}" for a, b in zip(ours, theirs)]
    print_line(name, states, f"{ratio:.2f}x", both)


def print_findings(ours: Result, theirs: Result) -> None:
    for side, result in [("Étape", ours), ("ELK", theirs)]:
        for count in COUNTS[1:]:
            for finding in getattr(result.figures, count):
                print(f"    {side}, {count}: {finding}")


def compare(
    etape: Path,
    machines: list[Path],
    cache: Path,
    arrange: bool = True,
    pictures: Optional[Path] = None,
    explain: bool = False,
) -> None:
    drawn = [draw(etape, machine, arrange, pictures) for machine in machines]
    redrawn = elk.redraw([drawing for drawing, _ in drawn], cache)
    print("Each cell is Étape/ELK. The last row has the longest time.")
    headings = ["zoom", *COUNTS, "slanted", "bends", "seconds"]
    print_line("machine", "states", "ratio", headings)
    pairs, n_states = [], 0
    for machine, (drawing, seconds), others in zip(machines, drawn, redrawn):
        if not others:
            print(f"{name_of(machine)} is left out, as ELK failed on it")
            continue
        theirs = max(
            (Result(measure(other), time) for other, time in others),
            key=lambda result: result.figures.zoom,
        )
        pairs.append((Result(measure(drawing), seconds), theirs))
        n_states += len(drawing["states"])
        print_row(name_of(machine), len(drawing["states"]), pairs[-1:])
        if explain:
            print_findings(*pairs[-1])
    if pairs:
        print_row(f"all {len(pairs)}", n_states, pairs)


def layout(build: Path) -> None:
    compare(build / "app" / "etape", MACHINES, build / "bench" / "elk")


def main() -> None:
    build = HERE.parent.parent / "build"
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("machines", type=Path, nargs="*", default=MACHINES, metavar="FILE")
    add("--etape", type=Path, default=build / "app" / "etape")
    add(
        "--cache",
        type=Path,
        default=build / "bench" / "elk",
        help="the folder for ELK and its results",
    )
    add(
        "--as-drawn",
        action="store_false",
        dest="arrange",
        help="measure the files without arranging them",
    )
    add("--pictures", type=Path, help="a folder for Étape's, as PNG")
    add(
        "--explain",
        action="store_true",
        help="name each fault, shared line and stray label",
    )
    compare(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
