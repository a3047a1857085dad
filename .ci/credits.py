"""Prints the credits of a download as a page: the data's, and the licence of every crate in it.

Usage: credits.py TARGET
"""

import html
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

NOTICES = ("licen", "copying", "notice", "ofl", "ufl")


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--all-features"]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def notices(folder: Path) -> list[str]:
    files = [it for it in folder.iterdir() if it.name.lower().startswith(NOTICES)]
    files += folder.glob("fonts/*.txt")
    return [it.read_text(errors="replace") for it in sorted(files) if it.is_file()]


def main(target: str) -> None:
    tree = cargo("tree", "--target", target, "--edges", "normal", "--prefix", "none")
    built = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    metadata = cargo("metadata", "--format-version", "1", "--filter-platform", target)
    crates: list[str] = []
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for package in json.loads(metadata)["packages"]:
        name = f"{package['name']} v{package['version']}"
        if name in built:
            authors = ", ".join(it.split(" <")[0] for it in package["authors"])
            crates.append(f"{name}: {package['license']}. {authors}")
            for text in notices(Path(package["manifest_path"]).parent):
                texts[text.strip()].append(name)
    parts = [Path("LICENSE").read_text(), Path("docs/credits.md").read_text()]
    parts.append("\n".join(crates))
    parts += [f"{', '.join(names)}\n\n{text}" for text, names in texts.items()]
    print('<!doctype html><meta charset="utf-8"><title>Credits</title>')
    for part in parts:
        print(f'<pre style="white-space: pre-wrap">{html.escape(part)}</pre><hr>')


if __name__ == "__main__":
    main(sys.argv[1])
