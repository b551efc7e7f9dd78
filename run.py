"""Set gmscreen up in .venv, the first time, and run it.

python3 run.py [FILE or COMMAND]    open the window, or run a command
python3 run.py --test [PYTEST ARGS] run the tests; --cov reports their coverage
python3 run.py --bench [PARTS]      run the benchmark
python3 run.py --bundle             build the bundle that needs no Python, in dist
python3 run.py --setup EXTRAS       only set up, with extras such as dev
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Flag -> the extras that it needs, and what Python runs.
TASKS = {
    "--test": ("test", ["-m", "pytest", "-q", "-n", "auto"]),
    "--bench": ("dev", ["-m", "benchmarks"]),
    "--bundle": ("bundle", ["packaging/build_bundle.py"]),
}


def apt_install(packages: "list[str]") -> None:
    """Where there is apt: at once as root, and otherwise only with the user's leave."""
    if not packages or not shutil.which("apt-get"):
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    print(f"gmscreen needs these system packages: {' '.join(packages)}", file=sys.stderr)
    if sudo and not (
        sys.stdin.isatty() and input("Install them with sudo apt-get? [y/N] ").lower().startswith("y")
    ):
        return
    for command in (["update", "-qq"], ["install", "-qq", "-y", "--no-install-recommends", *packages]):
        subprocess.run([*sudo, "apt-get", *command], stdout=sys.stderr, check=False)


def install_system_libraries() -> None:
    from gmscreen.ui import preflight

    absent = preflight.missing(preflight.CORE_LIBRARIES | preflight.X11_LIBRARIES)
    apt_install([debian for debian, _ in absent.values()])


def make_environment() -> None:
    command = [sys.executable, "-m", "venv", "--clear", str(VENV)]
    if subprocess.run(command, capture_output=True, check=False).returncode:
        apt_install([f"python3.{sys.version_info.minor}-venv"])  # Debian ships venv apart from Python
        if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
            shutil.rmtree(VENV, ignore_errors=True)
            sys.exit(f"gmscreen: can't make a virtual environment in {VENV}.")


def set_up(extras: str) -> None:
    """Does nothing if these extras were installed from this pyproject.toml, in this folder."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extras or 'app'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up in {VENV}. This takes a minute or two, once.", file=sys.stderr)
    install_system_libraries()
    if not PYTHON.exists():
        make_environment()
    target = f"{ROOT}[{extras}]" if extras else str(ROOT)
    command = [
        str(PYTHON),
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--editable",
        target,
    ]
    if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
        sys.exit("gmscreen: pip could not install what is needed. Its messages are above.")
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is how an older Python finds out)
        sys.exit("gmscreen needs Python 3.11 or later.")
    if arguments[:1] == ["--setup"]:
        set_up(",".join(arguments[1:]))
        return 0
    if arguments and arguments[0] in TASKS:
        extras, task = TASKS[arguments[0]]
        set_up(extras)
        return subprocess.call([str(PYTHON), *task, *arguments[1:]], cwd=ROOT)
    set_up("")
    command = [str(PYTHON), "-m", "gmscreen", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
