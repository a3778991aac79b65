"""The data folder, which holds the database and the secret that signs cookies and forms."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from .errors import Unusable

CHECKOUT = Path(__file__).resolve().parents[2]


def default_folder() -> Path:
    # Once installed, a folder beside the code would be lost with the virtual environment.
    if (CHECKOUT / "pyproject.toml").is_file() and (CHECKOUT / "templates").is_dir():
        return CHECKOUT / "instance"
    return platformdirs.user_data_path("scorekeeper", appauthor=False)


def prepare(folder: Path) -> None:
    """Make sure that the folder is there, and can be written."""
    with _writing_to(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()


def secret(folder: Path) -> str:
    """The first start makes it."""
    path = folder / "secret"
    with _writing_to(folder):
        path.touch(mode=0o600)
        path.chmod(0o600)
        if not path.read_bytes().strip():
            path.write_text(secrets.token_hex(32))
        return path.read_text("latin-1").strip()


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unusable(
            f"Cannot write to {folder}: {error.strerror}. Choose another folder with --data,"
            " or SCOREKEEPER_DATA."
        ) from error
