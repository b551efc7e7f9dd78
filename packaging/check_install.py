"""Checks that an install, made outside the checkout, opens the window and plays an evening."""

import argparse
import os
import shutil
import subprocess
import sys
import time
import venv
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

ROOT = Path(__file__).resolve().parents[1]
_PATIENCE_SECONDS = 120
_PROP_FONTS = {"note": b"Caveat", "typed": b"SpecialElite", "clipping": b"OldStandard", "poster": b"FELL"}


def _install(source: str, folder: Path) -> Path:
    """Returns the folder that holds the programs."""
    if source == "bundle":
        return Path(shutil.copytree(ROOT / "dist" / "gmscreen", folder / "bundle", symlinks=True))
    target = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", str(folder)]
        subprocess.run([*build, str(ROOT)], check=True)
        [target] = map(str, folder.glob("*.whl"))
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([programs / "python", "-m", "pip", "install", "--quiet", target], check=True)
    return programs


def _check_window(program: Path, campaign: Path, home: Path) -> None:
    """The window makes a backup once it has been up for a moment, which is the sign that it works."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    with subprocess.Popen([program, campaign]) as window:
        try:
            while not any(home.glob("backups/*/*.gmscreen")):
                if window.poll() is not None or time.monotonic() > deadline:
                    sys.exit("The window did not open.")
                time.sleep(0.2)
            time.sleep(2)
            if window.poll() is not None:
                sys.exit("The window closed by itself.")
        finally:
            window.terminate()
    if (errors := home / "errors.log").exists():
        sys.exit(errors.read_text(encoding="utf-8"))


def _play_an_evening(run: Callable[..., None], campaign: Path) -> None:
    """Use each part that needs files of its own: word lists, emblems, the HTML reader and fonts."""

    def printed(what: str, *options: str) -> bytes:
        run("export", what, "-c", campaign, pdf := campaign.with_name("prop.pdf"), *options)
        return pdf.read_bytes()

    (adventure := campaign.with_name("cellar.html")).write_text("<h1>The cellar</h1><p>Damp.</p>", "utf-8")
    run("import", adventure, "-c", campaign)
    for request in ("a nervous innkeeper called Zebedee", "a bandit called Quentin"):
        run("npc", request, "-c", campaign)
    run("fight", "Zebedee", "Quentin", "-c", campaign)
    printed("wanted", "--only", "Zebedee")
    printed("book", "--for", "players")  # with the example's map
    for style, font in _PROP_FONTS.items():
        run("handout", "Prop", "--text", "Come at dusk.", "--style", style, "-c", campaign)
        if font not in printed("handout", "--only", "Prop"):
            sys.exit(f"The {style} style lacks its font.")


def _check(programs: Path, folder: Path, game: str) -> None:
    os.environ["GMSCREEN_HOME"] = str(home := folder / f"home-{game}")
    campaign, pdf = folder / f"{game}.gmscreen", folder / f"{game}.pdf"

    def run(*arguments: str | Path) -> None:
        subprocess.run([programs / "gmscreen", *arguments], check=True, stdout=subprocess.DEVNULL)

    run("new", campaign, "--game", game, "--example")
    shutil.rmtree(home, ignore_errors=True)
    _check_window(programs / "gmscreen-gui", campaign, home)
    run("odds", "4d6kh3")
    _play_an_evening(run, campaign)
    run("note", "-c", campaign, "Žofia was here")
    run("export", "log", "-c", campaign, pdf)
    pages = pypdfium2.PdfDocument(pdf.read_bytes())
    if not any("Žofia was here" in page.get_textpage().get_text_range() for page in pages):
        sys.exit("The PDF lacks the note.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=("wheel", "git", "bundle"))
    source = parser.parse_args().source
    os.environ.pop("PYTHONPATH", None)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    # Windows can't delete a folder that a program is in, or is still leaving.
    with TemporaryDirectory(ignore_cleanup_errors=True) as name, chdir(name):
        programs = _install(source, Path(name))
        for game in ("dawn-guard", "glorantha"):
            _check(programs, Path(name), game)
    print(f"The {source} install opens the window and plays an evening.")


if __name__ == "__main__":
    main()
