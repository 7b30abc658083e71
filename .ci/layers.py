"""Checks that the build refuses a call against the layers' direction.

With each layer's own compiler flags, a header of that layer must compile, and a header of any
layer above it must not be found. Usage: layers.py BUILD_FOLDER
"""
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def layers_from_the_bottom() -> list[Path]:
    text = (ROOT / "CMakeLists.txt").read_text()
    return [ROOT / folder for folder in re.findall(r"^add_layer\(([^\s)]+)", text, re.MULTILINE)]


def compiler_for(layer: Path, commands: list[dict[str, str]]) -> list[str]:
    """The layer's compiler and flags; nothing for a layer that has only headers."""
    for entry in commands:
        if f"/{layer.name}.dir/" in entry["command"]:
            words = shlex.split(entry["command"])
            return words[:words.index("-o")]
    return []


def can_include(compiler: list[str], layer: Path) -> bool:
    header = min(layer.rglob("*.h")).relative_to(layer.parent)
    done = subprocess.run([*compiler, "-fsyntax-only", "-x", "c", "-"], cwd=ROOT / ".ci",
                          input=f'#include "{header}"\n', capture_output=True, text=True)
    # A header that is found and then fails to compile is within reach all the same.
    return done.returncode == 0 or not re.search(rf"<stdin>:1:.*{header}", done.stderr)


def find_faults(build: Path) -> list[str]:
    commands = json.loads((build / "compile_commands.json").read_text())
    layers = layers_from_the_bottom()
    compilers = {layer: compiler_for(layer, commands) for layer in layers}
    faults = [] if any(compilers.values()) else ["no layer was found"]
    for place, layer in enumerate(layers):
        if compiler := compilers[layer]:
            if not can_include(compiler, layer):
                faults.append(f"{layer.name} cannot include its own headers")
            faults += [f"{layer.name} can include {higher.name}, which lies above it"
                       for higher in layers[place + 1:] if can_include(compiler, higher)]
    # A path through .. would get round the include folders.
    for source in (path for layer in layers for path in layer.rglob("*.[ch]")):
        if re.search(r'^#\s*include\s*["<][^">]*\.\./', source.read_text("utf-8"), re.MULTILINE):
            faults.append(f"{source.relative_to(ROOT)} includes a path with ..")
    return faults


if __name__ == "__main__":
    if found := find_faults(Path(sys.argv[1])):
        sys.exit("\n".join(found))
    print("No layer can include one above it.")
