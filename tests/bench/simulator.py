"""`etape run`, from reading a script to printing its trace."""

import json
import random
import re
import shutil
from pathlib import Path

from dispatch import machine_path, player_walk
from measure import HERE, REAL, Command, agree, best_of, report, run_once

N_INPUTS = 40000


def modem_inputs() -> list[str]:
    """Its reference script, which ends where it began, over and over."""
    script = re.sub("#.*", "", (REAL / "modem.inputs").read_text()).split()
    return script * (N_INPUTS // len(script))


def boss_inputs(dice: random.Random) -> list[str]:
    """Mostly frames. The shield never breaks, as XState has no push."""
    inputs = ["awaken", "hp=170"]
    while len(inputs) < N_INPUTS:
        inputs += ["update(16667us)"] * 10
        inputs += dice.choice(
            [
                [f"sees_player={dice.choice(['true', 'true', 'false'])}"],
                [f"distance={dice.randrange(7)}"],
                [f"player_x={dice.randrange(-6, 7)}"],
                ["shield=50", "hit(20)"],
                ["wall"],
                ["animation_finished"],
            ]
        )
    return inputs


def essence(trace: str) -> str:
    """What both print, with numbers spelled alike."""
    lines = (json.loads(line, parse_int=float) for line in trace.splitlines())
    keys = ["input", "did", "active", "vars", "time"]
    return repr([[line[key] for key in keys] for line in lines])


def speed(command: Command, count: int) -> tuple[float, str]:
    """Thousands of inputs a second, apart from starting, and the trace."""
    idle = best_of([*command, "empty.inputs"])
    busy = best_of([*command, "long.inputs"])
    return count / 1e3 / (busy.seconds - idle.seconds), busy.output


def simulator(build: Path) -> None:
    if not Path("node_modules/xstate").exists():
        install = "npm install --prefix . --no-audit --no-fund xstate@5"
        run_once(install.split())
    shutil.copy(HERE / "peers" / "xstate.mjs", ".")
    Path("empty.inputs").write_text("")
    dice = random.Random(1)
    for machine, inputs in [
        (machine_path("player"), player_walk(dice, N_INPUTS)),
        (machine_path("nested"), dice.choices("abcdefghi", k=N_INPUTS)),
        (REAL / "modem.fsm.json", modem_inputs()),
        (REAL / "boss.fsm.json", boss_inputs(dice)),
    ]:
        Path("long.inputs").write_text("\n".join(inputs))
        run = [build / "app" / "etape", "run", machine]
        in_words, _ = speed(run, len(inputs))
        ours, trace = speed([*run, "--json"], len(inputs))
        peer = ["node", "xstate.mjs", machine]
        theirs, peer_trace = speed(peer, len(inputs))
        agree(hash(essence(trace)), hash(essence(peer_trace)))
        name, unit = machine.name.split(".")[0], "thousand inputs/s"
        report(f"etape run, {name}", unit, in_words, "with --json", ours)
        report(f"etape run --json, {name}", unit, ours, "XState", theirs)
