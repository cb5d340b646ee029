"""Automata, proofs and the recogniser."""

import json
import random
import re
from pathlib import Path

from measure import HERE, Run, agree, best_of, report, run_once


def report_both(work: str, ours: Run, peer: str, theirs: Run) -> None:
    report(work, "seconds", ours.seconds, peer, theirs.seconds)
    report(work, "MiB", ours.mebibytes, peer, theirs.mebibytes)


def minimize(build: Path) -> None:
    etape = build / "app" / "etape"
    run_once([etape, "from-regex", "(a|b)*a(a|b){15}", "-o", "nfa.fsm.json"])
    ours = best_of([etape, "minimize", "nfa.fsm.json", "-o", "dfa.fsm.json"])
    regex = "regex [a|b]* a [a|b]^15;"
    theirs = best_of(["foma", "-e", regex, "-e", "write att dfa.att", "-s"])
    agree(
        len(json.loads(Path("dfa.fsm.json").read_text())["states"]),
        int(re.findall(r"(\d+) states", theirs.output)[0]),
        65536,
    )
    report_both("etape minimize, 65,536 states", ours, "foma", theirs)


def toggles(count: int) -> Path:
    regions = [
        {"id": f"R{i}", "states": [{"id": f"Off{i}"}, {"id": f"On{i}"}]}
        for i in range(count)
    ]
    arrows = [
        {"from": f"{a}{i}", "to": f"{b}{i}", "on": f"flip{i}"}
        for i in range(count)
        for a, b in [("Off", "On"), ("On", "Off")]
    ]
    path = Path(f"toggles{count}.fsm.json")
    path.write_text(
        json.dumps(
            {
                "etape": 1,
                "name": "toggles",
                "transitions": arrows,
                "states": [
                    {"id": "All", "type": "parallel", "states": regions}
                ],
            }
        )
    )
    return path


def prove(build: Path) -> None:
    bits = "".join(f"bit b{i};\n" for i in range(20))
    flips = "".join(f":: b{i} = !b{i}\n" for i in range(20))
    Path("toggles.pml").write_text(
        f"{bits}active proctype toggles() {{ do\n{flips}od }}\n"
    )
    run_once(["spin", "-o2", "-a", "toggles.pml"])
    run_once(
        [
            "cc",
            "-O2",
            "-w",
            "-DSAFETY",
            "-DBFS",
            "-DNOREDUCE",
            "pan.c",
            "-o",
            "pan",
        ]
    )
    theirs = best_of(["./pan", "-w21"])
    ours = best_of(
        [
            build / "app" / "etape",
            "prove",
            toggles(20),
            "--never",
            "in(On0) && in(Off0)",
        ]
    )
    agree(
        re.findall(r"(\d+) situations", ours.output)[0],
        re.findall(r"(\d+) states, stored", theirs.output)[0],
    )
    report_both("prove, 20 toggles", ours, "Spin", theirs)


def recogniser(build: Path) -> None:
    """Ragel's jumps suit a text that repeats, and a table a random one."""
    etape = build / "app" / "etape"
    dice = random.Random(1)
    Path("random").write_text("".join(dice.choices("ab", k=1 << 20)))
    Path("repeating").write_text("abab" * (1 << 18))
    run_once([etape, "from-regex", "(a|b)*a(a|b){2}", "-o", "regex.fsm.json"])
    run_once([etape, "export", "regex.fsm.json", "--to", "c", "-o", "."])
    run_once(["cc", "-O2", HERE / "scan.c", "regex.c", "-o", "scan"])
    run_once(["ragel", "-G2", HERE / "peers" / "third.rl", "-o", "ragel.c"])
    run_once(["cc", "-O2", HERE / "scan.c", "ragel.c", "-o", "scan-ragel"])
    rounds = 100
    megabytes = rounds * 2**20 / 1e6
    for text in ["random", "repeating"]:
        ours = best_of(["./scan", text, rounds])
        theirs = best_of(["./scan-ragel", text, rounds])
        agree(ours.output, theirs.output)
        report(
            f"recogniser, {text} text",
            "MB/s",
            megabytes / ours.seconds,
            "Ragel -G2",
            megabytes / theirs.seconds,
        )


def regions(build: Path) -> None:
    sizes = []
    for count in [20, 1]:
        run_once(
            [
                build / "app" / "etape",
                "export",
                toggles(count),
                "--to",
                "c",
                "-o",
                f"regions{count}",
            ]
        )
        sizes.append(Path(f"regions{count}/toggles.c").stat().st_size)
    report(
        "C for 20 regions",
        "bytes of source",
        sizes[0],
        "for 1 region",
        sizes[1],
    )
