"""Holds $ETAPE to what each release recorded: traces, saved files, and the
public names and saves of generated code. Names may be added, and nothing may
go or change.

Arguments choose cases by a part of their names, such as gdscript-nodes.
"""

import difflib
import os
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

import facts
from hosts import HOSTS

ETAPE = Path(os.environ["ETAPE"]).resolve()
MOST_SHOWN = 12
read_facts = cache(facts.read_facts)


class Skip(Exception):
    pass


def changed_texts(machine, recorded):
    for suffix, text in facts.texts(ETAPE, machine).items():
        path = recorded / f"{machine.name}.{suffix}"
        old, new = path.read_text().split("\n"), text.split("\n")
        yield from difflib.unified_diff(
            old, new, path.name, "now", n=0, lineterm=""
        )


def lost_facts(variant, found, recorded, suffix):
    for path in sorted(recorded.glob(f"*.{suffix}")):
        old, new = read_facts(path)[variant.name], found.get(path.stem, set())
        for subject, value in sorted(old - new, key=facts.natural_order):
            instead = sorted(v for s, v in new - old if s == subject)
            now = (
                difflib.get_close_matches(value, instead, 1, 0) or ["gone"]
            )[0]
            yield f"{path.name}, {subject}:\n  was {value}\n  now {now}"


def changed_code(variant, recorded):
    with tempfile.TemporaryDirectory() as folder:
        found = facts.export(ETAPE, variant, Path(folder))
        yield from lost_facts(variant, found, recorded, "names")
        if variant.can_run:
            tool = HOSTS[variant.target].tool
            if not shutil.which(tool):
                raise Skip(f"{tool} is not installed")
            found = facts.play(variant, Path(folder), recorded)
            yield from lost_facts(variant, found, recorded, "saves")


def cases():
    for recorded in sorted(Path(__file__).resolve().parent.glob("*/recorded")):
        release = recorded.parent
        machines = list(facts.machines_of(release))
        for machine in machines:
            yield f"/{release.name}/{machine.name}", changed_texts(
                machine, recorded
            )
        for variant in facts.variants_of(machines):
            yield f"/{release.name}/{variant.name}", changed_code(
                variant, recorded
            )


def main():
    words = sys.argv[1:] or [""]
    chosen = [
        case for case in cases() if any(word in case[0] for word in words)
    ]
    print(f"1..{len(chosen)}")
    failed = False
    for number, (name, changes) in enumerate(chosen, 1):
        faults, note = [], ""
        try:
            for change in changes:
                faults.append(change)
        except Skip as reason:
            note = "" if faults else f" # SKIP {reason}"
        except RuntimeError as error:
            faults.append(str(error))
        if faults:
            failed = True
            print(f"{name}:", *faults[:MOST_SHOWN], sep="\n", file=sys.stderr)
        print(
            f"{'not ok' if faults else 'ok'} {number} {name}{note}", flush=True
        )
    return int(failed)


sys.exit(main())
