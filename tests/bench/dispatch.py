"""Generated C beside the same machines written by hand."""

import json
import random
from functools import reduce
from operator import xor
from pathlib import Path

from measure import HERE, agree, instructions, report, run_once

N_EVENTS = 20000
CHIPS = {
    "Cortex-M0": ("arm-none-eabi", ["-mcpu=cortex-m0", "-mthumb"]),
    "AVR": ("avr", ["-mmcu=atmega328p"]),
}


def machine_path(name: str) -> Path:
    return HERE / "machines" / f"{name}.fsm.json"


def player_walk(dice: random.Random, length: int) -> list[str]:
    """Events that the player handles, which end where they began."""
    arrows = json.loads(machine_path("player").read_text())["transitions"]
    walk: list[str] = []
    state = start = arrows[0]["from"]
    while len(walk) < length or state != start:
        arrow = dice.choice(
            [arrow for arrow in arrows if arrow["from"] == state]
        )
        walk.append(arrow["on"])
        state = arrow["to"]
    return walk


def frames(dice: random.Random) -> bytes:
    """For the frame parser. One in ten has a wrong sum."""
    stream = bytearray()
    while len(stream) < N_EVENTS:
        payload = dice.randbytes(dice.randint(1, 64))
        check = reduce(xor, payload, len(payload)) ^ (dice.random() < 0.1)
        escaped = payload.replace(b"\x7d", b"\x7d\x5d").replace(
            b"\x7e", b"\x7d\x5e"
        )
        stream += bytes([0x7E, len(payload), *escaped, check])
    return bytes(stream)


def write_events() -> None:
    dice = random.Random(1)
    arrows = json.loads(machine_path("player").read_text())["transitions"]
    names = list(dict.fromkeys(arrow["on"] for arrow in arrows))
    Path("player.events").write_bytes(
        bytes(map(names.index, player_walk(dice, N_EVENTS)))
    )
    Path("nested.events").write_bytes(
        bytes(dice.randrange(9) for _ in range(N_EVENTS))
    )
    Path("uart.events").write_bytes(frames(dice))


def feed(source: Path, prefix: str, flags: list[str]) -> tuple[float, str]:
    """The instructions for an event, and what the machine worked out."""
    compiler = "g++" if source.suffix == ".cpp" else "cc"
    run_once([compiler, "-O2", *flags, "-c", source, "-o", "machine.o"])
    by_hand = source.parent == HERE / "peers"
    run_once(
        [
            *["cc", "-O2", *flags],
            f'-DHEADER="{source.with_name(prefix)}.h"',
            f"-DMACHINE={prefix.title()}",
            f"-DPREFIX={prefix}",
            f"-DVALUE={'uint8_t' if by_hand else 'int32_t'}",
            HERE / ("feed-uart.c" if prefix == "uart" else "feed.c"),
            *["machine.o", "-lstdc++", "-o", "feed"],
        ]
    )
    events = Path(f"{prefix}.events")
    once, thrice = (instructions(["./feed", events, n]) for n in [1, 3])
    return (
        (thrice - once) / 2 / events.stat().st_size,
        run_once(["./feed", events, 3]).output,
    )


def flash_bytes(chip: str, source: Path, flags: list[str]) -> int:
    """Of the functions that the feeder calls, and all that they need."""
    tools, target = CHIPS[chip]
    prefix = source.stem
    inputs = ["send_byte", "wait"] if prefix == "uart" else ["dispatch"]
    run_once(
        [
            *[f"{tools}-gcc", *target, *flags, "-Os", "-nostdlib"],
            *["-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"],
            f"-Wl,-e,{prefix}_init",
            *(f"-Wl,-u,{prefix}_{name}" for name in ["start", *inputs]),
            "-Wl,--unresolved-symbols=ignore-all",
            *[source, "-lgcc", "-o", "size.elf"],
        ]
    )
    sizes = run_once([f"{tools}-size", "size.elf"]).output
    return int(sizes.splitlines()[1].split()[3])


def compare_c(
    build: Path, work: str, machine: Path, prefix: str, flags: list[str]
) -> None:
    etape = build / "app" / "etape"
    folder = Path(machine.name.split(".")[0]).resolve()
    run_once([etape, "export", machine, "--to", "c", "-o", folder])
    generated, twin = folder / f"{prefix}.c", HERE / "peers" / f"{prefix}.c"
    peers = {"by hand": twin}
    if machine == machine_path("player"):
        peers["Boost.MSM"] = HERE / "peers" / "player-msm.cpp"
    ours, result = feed(generated, prefix, flags)
    for peer, source in peers.items():
        theirs, peer_result = feed(source, prefix, flags)
        agree(result, peer_result)
        report(work, "instructions/event", ours, peer, theirs)
    for chip in CHIPS:
        sizes = [flash_bytes(chip, code, flags) for code in [generated, twin]]
        report(work, f"{chip} bytes", sizes[0], "by hand", sizes[1])


def report_ram() -> None:
    Path("ram.c").write_text(
        '#include "player/player.h"\n#include <stddef.h>\n#include'
        ' <stdio.h>\nint main(void) { Player m;printf("%zu", offsetof(Player,'
        " status) + sizeof m.status - sizeof m.user - sizeof m.vars); }"
    )
    run_once(["cc", "ram.c", "-o", "ram"])
    report(
        "C, flat",
        "bytes of RAM",
        int(run_once(["./ram"]).output),
        "by hand",
        1,
    )


def generated_c(build: Path) -> None:
    write_events()
    calling, queued = machine_path("player-calling"), Path("queued.fsm.json")
    with_queue = json.loads(calling.read_text())
    del with_queue["queue_size"]
    queued.write_text(json.dumps(with_queue))
    compare_c(build, "C, flat", machine_path("player"), "player", [])
    report_ram()
    for queue, machine in [("no queue", calling), ("default queue", queued)]:
        work = f"C, host actions, {queue}"
        compare_c(build, work, machine, "player", ["-DCALLING"])
    compare_c(build, "C, nested", machine_path("nested"), "nested", [])
    compare_c(build, "C, frame parser", machine_path("uart"), "uart", [])
