"""Generated GDScript: a frame of a crowd of bosses."""

import os
import shutil
import sys
from pathlib import Path

from measure import HERE, REAL, agree, report, run_once


def crowd(build: Path) -> None:
    godot = os.environ.get("GODOT") or sys.exit("set GODOT to Godot 4's path")
    export = [build / "app" / "etape", "export", REAL / "boss.fsm.json"]
    run_once([*export, "--to", "gdscript", "-o", "crowd"])
    Path("crowd/project.godot").write_text("config_version=5\n")
    shutil.copy(HERE / "peers" / "boss.gd", "crowd/by-hand.gd")
    for script in ["boss-host.gd", "crowd.gd"]:
        shutil.copy(HERE / script, "crowd")
    output = run_once(
        [godot, "--headless", "--path", "crowd", "--script", "crowd.gd"]
    ).output
    rows = [line.split("\t") for line in output.splitlines() if "\t" in line]
    if not rows or "ERROR" in output:
        sys.exit(output)
    agree(*(did for _, _, did in rows))
    ms = {name: float(value) for name, value, _ in rows}
    for way in ["update()", "as nodes"]:
        report(
            f"GDScript, 500 bosses, {way}",
            "ms/frame",
            ms[f"generated {way}"],
            "by hand",
            ms[f"by hand {way}"],
        )
