"""Gathers the licence of everything that goes into the bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

HERE = Path(__file__).resolve().parent
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def _requirements(name: str, found: dict[str, metadata.Distribution]) -> dict[str, metadata.Distribution]:
    for requirement in map(Requirement, metadata.requires(name) or ()):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            distribution = metadata.distribution(requirement.name)
            if distribution.name not in found:
                found[distribution.name] = distribution
                _requirements(distribution.name, found)
    return found


def _copy(files: Iterable[Path], folder: Path) -> None:
    for path in files:
        folder.mkdir(parents=True, exist_ok=True)
        clash = (folder / path.name).exists()
        shutil.copy(path, folder / (f"{len(list(folder.iterdir()))}-{path.name}" if clash else path.name))


def _terms(distribution: metadata.Distribution) -> str:
    fields = distribution.metadata
    named = [
        line.split(" :: ")[-1] for line in fields.get_all("Classifier", []) if line.startswith("License")
    ]
    stated = [
        *fields.get_all("License-Expression", []),
        *named,
        *fields.get_all("License", []),
        "see its folder",
    ]
    return str(stated[0]).splitlines()[0]


def _debian_packages(libraries: Iterable[Path]) -> set[str]:
    patterns = [f"*/{path.name}" for path in libraries if str(path).startswith(("/lib", "/usr/lib"))]
    if not (patterns and shutil.which("dpkg-query")):
        return set()
    owners = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True, check=False)
    return {re.split("[:,]", line)[0] for line in owners.stdout.splitlines()}


def write_notices(folder: Path, libraries: Iterable[Path]) -> None:
    shutil.copytree(HERE / "licences", folder)
    lines = [f"Python {sys.version.split()[0]}: PSF-2.0"]
    python = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    _copy((path for place in python for path in place.glob("LICENSE*.txt")), folder / "Python")
    _copy((HERE.parent / "resources" / "fonts").glob("*.txt"), folder / "fonts")
    _copy((HERE.parent / "resources").glob("*LICENSE*"), folder / "SCOWL")
    _copy((HERE.parent / "resources" / "emblems").glob("LICENSE*"), folder / "emblems")
    _copy((HERE.parent / "rules").rglob("*LICENSE.txt"), folder / "CMUdict")
    distributions = _requirements("gmscreen", {"pyinstaller": metadata.distribution("pyinstaller")})
    for name, distribution in sorted(distributions.items(), key=lambda pair: pair[0].lower()):
        files = (file for file in distribution.files or () if file.suffix not in (".py", ".pyc"))
        _copy((Path(file.locate()) for file in files if _LICENCE_FILE.search(str(file))), folder / name)
        terms = "GPL, with an exception for bundles" if name == "pyinstaller" else _terms(distribution)
        lines.append(f"{name} {distribution.version}: {terms}")
    for package in sorted(_debian_packages(libraries)):
        _copy(Path("/usr/share/doc", package).glob("copyright"), folder / package)
        lines.append(f"{package}: see its folder")
    with (folder / "README.txt").open("a", encoding="utf-8") as file:
        print("", *lines, sep="\n", file=file)
