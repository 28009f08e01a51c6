"""Where compiled code is kept between runs.

Loading the cache runs what is in it, so it is kept only where no other user can write. numba
notices a change to a function's own file but not to those that it calls, so the folder is named
after all of the source.
"""

import grp
import hashlib
import logging
import os
import pwd
import shutil
import stat
from contextlib import suppress
from functools import cache
from pathlib import Path

logger = logging.getLogger(__name__)

ENGINE = Path(__file__).resolve().parents[2]


@cache
def cache_folder(package: Path) -> Path | None:
    """For the compiled functions of `package`, as it and the engine now stand, or else None."""
    package = package.resolve()
    if package.is_relative_to(ENGINE):
        package = ENGINE
    sources = sorted({*ENGINE.rglob("*.py"), *package.rglob("*.py")})
    prefix = f"ohhell-{os.geteuid()}-{_digest(bytes(package))}-"
    name = prefix + _digest(b"\0".join(source.read_bytes() for source in sources))
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    for parent in filter(None, (chosen, *_usual_places(package))):
        if folder := _private_folder(Path(parent), name):
            for outdated in set(folder.parent.glob(prefix + "*")) - {folder}:
                shutil.rmtree(outdated, ignore_errors=True)
            return folder
        if parent == chosen:
            logger.warning(
                "NUMBA_CACHE_DIR (%s) is not used: others can write there, or this user cannot.",
                chosen,
            )
    return None


def _usual_places(package: Path) -> tuple[Path | str | None, ...]:
    home = os.environ.get("HOME")
    return (
        package / "__pycache__",
        os.environ.get("XDG_CACHE_HOME") or (home and Path(home, ".cache")),
        os.environ.get("TMPDIR") or "/tmp",
    )


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _private_folder(parent: Path, name: str) -> Path | None:
    """Make or find a folder that only this user can fill, or swap for another."""
    with suppress(OSError):
        parent.mkdir(0o700, parents=True, exist_ok=True)
        folder = parent.resolve() / name
        if all(_is_guarded(above.lstat()) for above in folder.parents):
            folder.mkdir(0o700, exist_ok=True)
            found = folder.lstat()
            is_ours = stat.S_ISDIR(found.st_mode) and found.st_uid == os.geteuid()
            if is_ours and not found.st_mode & 0o077 and os.access(folder, os.W_OK):
                return folder
    return None


def _is_guarded(folder: os.stat_result) -> bool:
    """Whether no other user can rename what this one keeps in a folder."""
    if folder.st_uid not in (0, os.geteuid()):
        return False
    if folder.st_mode & stat.S_ISVTX:
        return True
    group_writes = folder.st_mode & stat.S_IWGRP and not _is_own_group(folder.st_gid)
    return not (group_writes or folder.st_mode & stat.S_IWOTH)


def _is_own_group(gid: int) -> bool:
    """Many systems give each user a group of one, and let it write to their new folders."""
    with suppress(KeyError):
        group = grp.getgrgid(gid)
        return {group.gr_name, *group.gr_mem} == {pwd.getpwuid(os.geteuid()).pw_name}
    return False
