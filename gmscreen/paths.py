"""Where the program's own files are."""

import os
from pathlib import Path

SUFFIX = ".gmscreen"


def resource(*parts: str) -> Path:
    """Return a resource's path: inside the package when installed, or beside it in a checkout."""
    package = Path(__file__).parent
    inside = package / "resources"
    return (inside if inside.is_dir() else package.parent / "resources").joinpath(*parts)


def home() -> Path:
    """Return the folder for preferences, backups, example campaigns and error logs."""
    if chosen := os.environ.get("GMSCREEN_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("gmscreen", appauthor=False)
