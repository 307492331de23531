"""Finds the source data, fetching it by package name into a cache when it is missing."""

import os
import shutil
import subprocess
import tarfile
import tempfile
from importlib import metadata
from pathlib import Path

from .board import MapError

NPM_VERSIONS = {
    "sane-topojson": "4.0.0",
    "@fontsource/cinzel": "5.3.1",
    "@fontsource/eb-garamond": "5.3.0",
}


def cache() -> Path:
    return Path(os.environ.get("DURALEX_MAP_CACHE") or Path.home() / ".cache" / "duralex-maps")


def _run(command: list[str], folder: str, advice: str) -> None:
    program = shutil.which(command[0])
    if program is None:
        raise MapError(f"{command[0]} is not installed: {advice}")
    done = subprocess.run(
        [program, *command[1:]], cwd=folder, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode:
        raise MapError(f"`{' '.join(command)}` failed: {done.stderr.strip()}\n{advice}")


def debian(package: str, member: str) -> Path:
    """A file of a Debian package, installed or else unpacked into the cache."""
    unpacked = cache() / package
    for root in (Path("/"), unpacked):
        if (root / member).is_file():
            return root / member
    advice = f"install Debian's {package}, or unpack it into {unpacked}"
    unpacked.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        _run(["apt-get", "download", package], folder, advice)
        archive = next(Path(folder).glob("*.deb"))
        _run(["dpkg-deb", "-x", str(archive), str(unpacked)], folder, advice)
    if not (unpacked / member).is_file():
        raise MapError(f"this release of {package} has no {member}; Debian 12's has")
    return unpacked / member


def npm(package: str, member: str) -> bytes:
    """A file of an npm package, read from its cached tarball."""
    version = NPM_VERSIONS[package]
    tarball = cache() / f"{package.lstrip('@').replace('/', '-')}-{version}.tgz"
    if not tarball.is_file():
        cache().mkdir(parents=True, exist_ok=True)
        advice = f"install npm, or put the tarball of {package}@{version} at {tarball}"
        _run(["npm", "pack", f"{package}@{version}"], str(cache()), advice)
    with tarfile.open(tarball) as archive:
        file = archive.extractfile(f"package/{member}")
        if file is None:
            raise MapError(f"{member} in {tarball} is not a file")
        return file.read()


def pypi(package: str, member: str) -> Path:
    """A data file of an installed Python package."""
    return Path(str(metadata.distribution(package).locate_file(member)))
