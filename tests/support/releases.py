"""The earlier releases themselves, taken from git."""

import subprocess
import tarfile

from . import ROOT

# By the version of the formats that each one stores, as in tests/data/format-N.
COMMITS = {1: "8282c63", 2: "c734398", 3: "7608c26", 4: "7468d01"}


def unpack(version, folder):
    """Returns whether git has it."""
    archive = folder / "release.tar"
    command = ["git", "archive", "--output", archive, COMMITS[version]]
    if subprocess.run(command, cwd=ROOT, capture_output=True).returncode:
        return False
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")
    return True
