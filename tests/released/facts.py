"""What an etape does with a release's machines, as facts that can be recorded.

A fact is a subject and something true of it, such as an enum and one of its
members. Each machine has a set of them for each variant of generated code.
"""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from hosts import HOSTS, run
from names import public_names

STYLES = {
    "c": ("switch", "functions"),
    "cpp": ("functions",),
    "csharp": ("plain", "unity"),
    "gdscript": ("match", "nodes"),
}
EXTRAS = {
    name: [f"--{name}"] for name in ("names", "hook", "starter", "trace")
}
OWN_EXTRAS = {
    "c": {"post": ["--post"]},
    "cpp": {"base": ["--base-class=Actor", "--base-header=engine.h"]},
}


@dataclass
class Machine:
    path: Path
    name: str
    document: dict
    inputs: list[str]


@dataclass
class Variant:
    name: str
    target: str
    options: list[str]
    machines: list[Machine]

    @property
    def can_run(self):
        return "--names" in self.options


def machines_of(release):
    for path in sorted((release / "machines").glob("*.fsm.json")):
        name = path.name.removesuffix(".fsm.json")
        script = path.with_name(f"{name}.inputs")
        inputs = script.read_text().splitlines() if script.exists() else []
        yield Machine(path, name, json.loads(path.read_text()), inputs)


def variants_of(machines):
    """Every machine is exported with --names, and but for the one called wide,
    with every option. Forge also gets none, and each alone."""
    chosen = defaultdict(lambda: [m for m in machines if m.name == "forge"])
    chosen["names"] = machines
    chosen["all"] = [m for m in machines if m.name != "wide"]
    for target, styles in STYLES.items():
        extras = EXTRAS | OWN_EXTRAS.get(target, {})
        choices = {"bare": [], **extras, "all": sum(extras.values(), [])}
        if target == "cpp":
            choices["every"] = ["--names", "--every=3"]
        for style in styles:
            for choice, options in choices.items():
                if not chosen[choice]:
                    continue
                yield Variant(
                    f"{target}-{style}-{choice}",
                    target,
                    [f"--to={target}", f"--style={style}", *options],
                    chosen[choice],
                )


def texts(etape, machine):
    """What must stay the same byte for byte, by its recording's suffix."""
    folder, name = machine.path.parent, machine.path.name
    found = {
        "saved": run([etape, "export", name, "--to=json", "-o", "-"], folder)
    }
    if machine.inputs:
        script = f"{machine.name}.inputs"
        found["trace"] = run([etape, "run", name, script, "--json"], folder)
    return found


def export(etape, variant, folder):
    """Leaves the machines' code in the folder, and gives the names of each."""
    facts = {}
    for machine in variant.machines:
        own = folder / "new"
        run(
            [etape, "export", machine.path, *variant.options, "-o", own],
            folder,
        )
        facts[machine.name] = set(public_names(own))
        for path in list(own.iterdir()):
            path.rename(folder / path.name)
    return facts


def halves(items):
    return items[: len(items) // 2], items[len(items) // 2:]


def trace_facts(lines, simulated):
    """Code's trace is recorded by how it differs from the simulator's. It has
    no line for an input that only sets a value."""
    expected = [
        (number, line)
        for number, line in enumerate(map(json.loads, simulated.splitlines()))
        if not re.match(r"\w+=|seed\(", line["input"] or "")
    ]
    for (number, wanted), line in zip(expected, lines):
        differs = {
            key: line.get(key)
            for key in sorted(wanted.keys() | line.keys())
            if key != "instance" and line.get(key) != wanted.get(key)
        }
        yield f"input {number}", "traced " + json.dumps(
            differs, ensure_ascii=False
        )


def require_same(machine, straight, restored):
    for one, other in zip(straight, restored, strict=True):
        if one != other:
            raise RuntimeError(f"{machine.name}: {one}\nrestored: {other}")


def play(variant, folder, recorded):
    """Runs exported code, and gives each machine's calls, saves and trace. A
    run that is restored after every input must give the same."""
    machines = [machine for machine in variant.machines if machine.inputs]
    output = HOSTS[variant.target].play(folder, machines, variant.options)
    traced = (
        (folder / "trace").read_text() if "--trace" in variant.options else ""
    )
    traced = [json.loads(line) for line in traced.splitlines()]
    facts = defaultdict(set)
    for machine in machines:
        straight, restored = halves(
            re.findall(f"^> {machine.name} (.*)", output, re.M)
        )
        require_same(machine, straight, restored)
        for number, line in enumerate(straight):
            facts[machine.name].add((f"input {number}", line))

        straight, restored = halves(
            [t for t in traced if t["instance"] == machine.name]
        )
        simulated = (recorded / f"{machine.name}.trace").read_text()
        facts[machine.name].update(trace_facts(straight, simulated))
        # A restored machine counts its time afresh.
        for line in straight + restored:
            del line["time"]
        require_same(machine, straight, restored)
    return facts


def write_facts(path, facts_by_variant):
    """Writes each fact once, under the variants that it is true of."""
    holders = defaultdict(list)
    for variant, facts in facts_by_variant.items():
        for fact in facts:
            holders[fact].append(variant)
    sections = defaultdict(lambda: defaultdict(list))
    for subject, value in sorted(holders, key=natural_order):
        sections[" ".join(holders[subject, value])][subject].append(value)
    with path.open("w") as file:
        for variants, subjects in sorted(sections.items()):
            print(f"[{variants}]", file=file)
            for subject, values in subjects.items():
                print(subject, *values, sep="\t", file=file)


def natural_order(fact):
    return [
        re.sub(r"\d+", lambda digits: digits[0].zfill(9), text)
        for text in fact
    ]


def read_facts(path):
    facts_by_variant = defaultdict(set)
    for line in path.read_text().splitlines():
        if line.startswith("["):
            variants = line[1:-1].split()
            continue
        subject, *values = line.split("\t")
        for variant in variants:
            facts_by_variant[variant].update(
                (subject, value) for value in values
            )
    return facts_by_variant
