"""Prints NOTICES: the licences of the crates that are compiled into the wheel and the page."""

import json
import subprocess
from pathlib import Path

TARGETS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-pc-windows-gnu",
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "wasm32-unknown-unknown",
]
HEAD = """\
stripwise's program, wheel and page contain the Rust standard library (Copyright The Rust Project
Developers, under the MIT licence below) and the following crates. Where a crate offers the MIT
licence among others, it is used under that one.

The page also contains Pyodide, CPython and CodeMirror, and shows their licences on its practice page."""


def cargo(arguments: str) -> str:
    command = ["cargo", *arguments.split(), "--locked"]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def licences(folder: Path, terms: str) -> list[str]:
    files = sorted(path for path in folder.iterdir() if path.name.upper().startswith(("LICEN", "COPY")))
    mit = [path for path in files if "MIT" in path.name.upper() and " AND " not in terms]
    texts = [path.read_text(encoding="utf-8").strip() for path in mit or files if path.is_file()]
    return texts or [f"Under the terms {terms}, whose text stands elsewhere in this file."]


def main() -> None:
    tree = cargo(
        "tree --workspace --edges normal,no-proc-macro --prefix none --target " + " --target ".join(TARGETS)
    )
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates: dict[str, set[str]] = {}
    for package in json.loads(cargo("metadata --format-version 1"))["packages"]:
        if package["source"] and (package["name"], f"v{package['version']}") in used:
            for text in licences(Path(package["manifest_path"]).parent, package["license"]):
                crates.setdefault(text, set()).add(package["name"])
    print(HEAD)
    for names, text in sorted((sorted(names), text) for text, names in crates.items()):
        print(f"\n==== {', '.join(names)} ====\n\n{text}")
    mingw = Path(__file__).with_name("mingw-w64.txt").read_text(encoding="utf-8").strip()
    print(f"\n==== The runtime of MinGW-w64, in the wheel for Windows ====\n\n{mingw}")


if __name__ == "__main__":
    main()
