#!/usr/bin/env python3
"""Runs clang-tidy on C files, without walking GTK's headers again for each.

The static analyzer and the compiler's warnings see each file alone, after its
target's precompiled header. The other checks walk every declaration in every
header, so they see many files at once. A batch can only clear its files: those
that it suspects are checked one by one, and that is what is reported.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIDY = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
# Only the clang of the same release can precompile for it.
CLANG = str(Path(shutil.which(TIDY[0]) or "").resolve().with_name("clang"))
ONLY_TREE_CHECKS = "--checks=-clang-analyzer-*,-clang-diagnostic-*"


@dataclass
class Group:
    """Files with the same flags. Paths are from the build folder."""

    flags: list[str]
    files: list[str]
    scratch: Path


def run(*command: str) -> tuple[bool, str]:
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    return done.returncode == 0, done.stdout


def tidy(file: str, flags: list[str], *options: str) -> str:
    """The findings, or nothing."""
    clean, output = run(*TIDY, *options, file, "--", *flags)
    return "" if clean else output or f"{file}: clang-tidy crashed\n"


def shared_flags(command: str) -> tuple[str, ...]:
    """Drops the compiler, its files, and the target's folder of objects."""
    words = shlex.split(command)
    first = next(i for i, word in enumerate(words) if word.startswith("-"))
    return tuple(
        word
        for word in words[first:words.index("-MD")]
        if not re.fullmatch(r"-I.*\.p|-fpch-preprocess|-fdiagnostics-.*", word)
    )


def read_groups(wanted: set[Path], scratch: Path) -> Iterator[Group]:
    files = defaultdict(list)
    for entry in json.loads(Path("compile_commands.json").read_text()):
        if Path(entry["file"]).resolve() in wanted:
            files[shared_flags(entry["command"])].append(entry["file"])
    for flags, members in files.items():
        yield Group(list(flags), members, Path(tempfile.mkdtemp(dir=scratch)))


def precompiled_flags(group: Group) -> list[str]:
    if "-include" not in group.flags:
        return group.flags
    at = group.flags.index("-include")
    # clang-tidy defines it, and GLib then says which functions do not return.
    flags = [*group.flags[:at], *group.flags[at + 2:], "-D__clang_analyzer__"]
    source, header = group.scratch / "all.h", group.scratch / "all.pch"
    source.write_text(f'#include "{group.flags[at + 1]}"\n')
    subprocess.run([CLANG, *flags, source, "-o", header], check=True)
    return [*flags, "-include-pch", str(header)]


def write_batch(files: list[str], path: Path) -> None:
    """Includes the Nth file on line N, and lets none of its macros out."""
    lines = []
    for number, file in enumerate(files, 1):
        macros = re.findall(r"(?m)^#define (\w+)", Path(file).read_text())
        lines += [
            f"#define main main_{number}",
            f"#line {number}",
            f'#include "{Path(file).resolve()}" // NOLINT(*suspicious*)',
            *(f"#undef {name}" for name in ["main", *macros]),
        ]
    path.write_text("\n".join(lines) + "\n")


def defined_names(text: str) -> list[str]:
    """A name that is missed costs only time: its clash is a finding."""
    names = re.findall(r"(?m)^(?:static|typedef) .*?(\w+)(?:[(\[;]| =)", text)
    names += re.findall(r"(?m)^typedef .*?\(\*(\w+)\)", text)
    names += re.findall(r"(?m)^(?:}|#define) (\w+)", text)
    for body in re.findall(r"(?ms)^(?:typedef )?enum {(.*?)}", text):
        names += re.findall(r"(?m)^ +(\w+)", body)
    return names


@cache
def definers(file: Path) -> dict[str, Path]:
    """Each name that a file or our headers in it define, and where."""
    text = file.read_text()
    found = dict.fromkeys(defined_names(text), file)
    for name in re.findall(r'(?m)^#include "(.*)"', text):
        for folder in (file.parent, ROOT / "app", ROOT / "ui", ROOT / "tests"):
            if (folder / name).exists():
                found |= definers((folder / name).resolve())
                break
    return found


def batches(files: list[str]) -> Iterator[list[str]]:
    """Puts each file in the first batch where none of its names clashes."""
    filling: list[tuple[list[str], dict[str, Path]]] = []
    for file in files:
        # Conditionals are checked only in the main file.
        if re.search(r"(?m)^\s*#\s*if", Path(file).read_text()):
            yield [file]
            continue
        names = definers(Path(file).resolve())
        for batch, taken in filling:
            if all(taken.get(name, at) == at for name, at in names.items()):
                batch.append(file)
                taken |= names
                break
        else:
            filling.append(([file], dict(names)))
    yield from (batch for batch, _ in filling)


def suspects(batch: list[str], flags: list[str], path: Path) -> list[str]:
    """The files that no batch without findings holds."""
    if len(batch) < 2:
        return batch
    write_batch(batch, path)
    findings = tidy(str(path), flags, ONLY_TREE_CHECKS, "--header-filter=.*")
    if not findings:
        return []
    named = [file for file in batch if str(Path(file).resolve()) in findings]
    if named:
        rest = [file for file in batch if file not in named]
        return named + suspects(rest, flags, path)
    half = len(batch) // 2
    first, second = batch[:half], batch[half:]
    return suspects(first, flags, path) + suspects(second, flags, path)


def check_trees(group: Group) -> str:
    flags = [*group.flags, "-Wno-everything", "-ferror-limit=0"]
    path = group.scratch / "batch.c"
    return "".join(
        tidy(file, flags, ONLY_TREE_CHECKS)
        for batch in batches(group.files)
        for file in suspects(batch, flags, path)
    )


def without_tree_checks() -> str:
    _, listed = run(*TIDY, ONLY_TREE_CHECKS, "--list-checks")
    names = re.findall(r"^ +(\S+)$", listed, re.M)
    return "--checks=" + ",".join(f"-{name}" for name in names)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()
    wanted = {file.resolve() for file in arguments.files}
    os.chdir(arguments.build)
    # The analyzer roams its heap at random: huge pages save a fifth.
    os.environ.setdefault("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")

    others = without_tree_checks()
    with (
        tempfile.TemporaryDirectory() as scratch,
        ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool,
    ):
        groups = list(read_groups(wanted, Path(scratch)))
        ready = list(zip(groups, pool.map(precompiled_flags, groups)))
        jobs = [pool.submit(check_trees, group) for group in groups]
        jobs += [
            pool.submit(tidy, file, flags, others)
            for group, flags in ready
            for file in group.files
        ]
        findings = "".join(job.result() for job in jobs)
    print(re.sub(r"(?m)^\d+ warnings? generated\.\n", "", findings), end="")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
