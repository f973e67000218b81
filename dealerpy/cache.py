"""The user's private cache folder. Everything in it can be deleted at any time."""

import os
import shutil
import zlib
from contextlib import suppress
from pathlib import Path

from dealerpy.version import VERSION

MOST_ENTRIES = 200


def entry(name: str) -> Path | None:
    """A folder for one cached thing, or None where no safe one can be had.

    Cached files are unpickled or run, so a folder that others can write to is never used.
    """
    root = _root()
    folder = root / f"{VERSION}-{name}"
    try:
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        if hasattr(os, "getuid"):
            status = root.stat()
            if status.st_uid != os.getuid() or status.st_mode & 0o022:
                return None
        if not folder.is_dir():
            _make_room(root)
            folder.mkdir(mode=0o700, exist_ok=True)
        os.utime(folder)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


def existing(name: str) -> Path | None:
    """That folder if it is there already. Only for guessing how long something will take."""
    folder = _root() / f"{VERSION}-{name}"
    return folder if os.path.isdir(folder) else None


def store(path: Path, data: bytes) -> bool:
    """Write a cache file whole, so that a run starting alongside never sees half of it."""
    draft = path.with_name(f"{path.name}.{os.urandom(6).hex()}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        return False
    return True


def store_checked(path: Path, data: bytes) -> None:
    """Store a file for `read_checked`."""
    store(path, _checksum(data) + data)


def read_checked(path: Path) -> bytes | None:
    """What `store_checked` wrote, or None if it is missing or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    data = stored[4:]
    # Nothing at all has the checksum 0, so a file of four zero bytes needs the first test.
    return data if data and stored[:4] == _checksum(data) else None


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def _root() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("dealerpy", appauthor=False)


def _make_room(root: Path) -> None:
    """Drop the entries that were used longest ago."""
    with suppress(OSError):  # another run may be tidying too
        by_age = sorted(root.iterdir(), key=lambda path: path.stat().st_mtime, reverse=True)
        for stale in by_age[MOST_ENTRIES - 1 :]:
            shutil.rmtree(stale, ignore_errors=True)
