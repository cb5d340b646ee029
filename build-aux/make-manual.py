#!/usr/bin/env python3
"""make-manual.py CMARK DOCS FOLDER EXAMPLES DEPFILE

Writes the manual as HTML, with its pictures. EXAMPLES is the address of the
examples, as seen from where the pages will be read.
"""

import html
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

STYLE = """
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif;
       display: flex; flex-wrap: wrap; gap: 0 3em }
main, nav { margin: 1em }
main { flex: 1 1 30em; max-width: 52em; min-width: 0 }
nav { flex: 0 1 16em }
nav a { display: block; padding: .15em 0; text-decoration: none }
img { max-width: 100% }
pre { padding: .8em; overflow: auto; background: #8882; border-radius: 6px }
table { border-collapse: collapse }
td, th { padding: .3em .7em; border: 1px solid #8885;
         text-align: left; vertical-align: top }
"""


def title_of(page: Path) -> str:
    heading = page.read_text("utf-8").partition("\n")[0]
    return html.escape(heading.strip("# ").replace("`", ""))


def with_anchor(heading: re.Match[str]) -> str:
    """Links in Markdown expect the heading's words, with hyphens between."""
    words = re.sub(r"<[^>]*>|&\w+;|[^\w -]", "", heading[2])
    anchor = words.lower().replace(" ", "-")
    return f'<{heading[1]} id="{anchor}">{heading[2]}'


def body_of(page: Path, cmark: str, examples: str) -> str:
    command = [cmark, "--extension", "table", str(page)]
    body = subprocess.check_output(command, encoding="utf-8")
    body = body.replace('href="../data/examples', 'href="' + quote(examples))
    body = re.sub(r'(href="[\w-]+)\.md\b', r"\1.html", body)
    return re.sub(r"<(h[1-6])>(.*)", with_anchor, body)


def main() -> None:
    cmark, source, destination, examples, depfile = sys.argv[1:]
    docs, folder = Path(source), Path(destination)
    pages = sorted(docs.glob("*.md"))
    pictures = [*docs.rglob("*.png"), *docs.rglob("*.svg")]
    contents = "".join(
        f'<a href="{page.stem}.html">{title_of(page)}</a>\n' for page in pages
    )
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for picture in pictures:
        copy = folder / picture.relative_to(docs)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(picture, copy)
    for page in pages:
        (folder / f"{page.stem}.html").write_text(
            '<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8">\n'
            f"<title>{title_of(page)} – Étape</title>\n"
            f"<style>{STYLE}</style>\n"
            f"<main>\n{body_of(page, cmark, examples)}</main>\n"
            f"<nav>\n{contents}</nav></html>\n",
            "utf-8",
        )
    inputs = [docs, *pages, *pictures]
    names = " ".join(str(path).replace(" ", "\\ ") for path in inputs)
    Path(depfile).write_text(f"{folder}: {names}\n", "utf-8")


if __name__ == "__main__":
    main()
