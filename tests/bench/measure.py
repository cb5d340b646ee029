"""Running and measuring contenders."""

import os
import re
import resource
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

HERE = Path(__file__).resolve().parent
REAL = HERE.parent / "machines" / "real"
REPEATS = 3
Command = Sequence[object]


@dataclass
class Run:
    seconds: float  # of the processor, which other programs disturb less
    mebibytes: float
    output: str


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_once(command: Command) -> Run:
    """Measures a command that must succeed."""
    words = [str(word) for word in command]
    with open("stdout.txt", "w+") as out, open("stderr.txt", "w+") as err:
        start = children_seconds()
        # GNU time is small, so its child's peak memory is not this process's.
        status = subprocess.call(
            ["/usr/bin/time", "-f", "%M", "-o", "peak.txt", *words],
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
        )
        seconds = children_seconds() - start
        out.seek(0)
        err.seek(0)
        output = out.read() + err.read()
    if status != 0:
        sys.exit(f"{' '.join(words)} failed:\n{output}")
    return Run(
        seconds, int(Path("peak.txt").read_text()) / 1024, output.strip()
    )


def best_of(command: Command) -> Run:
    return min(
        (run_once(command) for _ in range(REPEATS)),
        key=lambda run: run.seconds,
    )


def instructions(command: Command) -> int:
    output = run_once(
        [
            "valgrind",
            "--tool=callgrind",
            f"--callgrind-out-file={os.devnull}",
            *command,
        ]
    ).output
    return int(re.findall(r"Collected : (\d+)", output)[0])


def agree(*results: object) -> None:
    if len(set(results)) != 1:
        sys.exit(f"the contenders disagree: {results}")


def report(
    work: str, unit: str, ours: float, peer: str, theirs: float
) -> None:
    print(
        (
            f"{work:<34} {unit:<20} {ours:>10.4g}  "
            f" {peer:<16} {theirs:>10.4g}   {ours / theirs:>7.3g}x"
        ),
        flush=True,
    )
