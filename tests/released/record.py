"""Records what a release's etape does with the machines in RELEASE/machines.

Usage: python3 tests/released/record.py ETAPE RELEASE
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import facts


def record(etape, release):
    recorded = release / "recorded"
    recorded.mkdir()
    machines = list(facts.machines_of(release))
    for machine in machines:
        for suffix, text in facts.texts(etape, machine).items():
            (recorded / f"{machine.name}.{suffix}").write_text(text)

    files = defaultdict(dict)
    for variant in facts.variants_of(machines):
        with tempfile.TemporaryDirectory() as folder:
            found = {"names": facts.export(etape, variant, Path(folder))}
            if variant.can_run:
                found["saves"] = facts.play(variant, Path(folder), recorded)
        for suffix, by_machine in found.items():
            for name, known in by_machine.items():
                files[f"{name}.{suffix}"][variant.name] = known
    for name, by_variant in files.items():
        facts.write_facts(recorded / name, by_variant)


if len(sys.argv) != 3:
    sys.exit(__doc__)
record(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
