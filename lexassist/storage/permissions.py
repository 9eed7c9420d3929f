"""Carrying a file's owner, mode, access list (ACL) and extended attributes over to another file."""

import ctypes
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    from lexassist.storage import access_lists, windows
    from lexassist.storage.busy_files import patiently

    def is_public(path: Path) -> bool:
        """Whether everybody who may read the files of its folder may read it."""
        listed = windows.access_list(path)
        return listed is not None and access_lists.is_inherited(listed)

    def make_private(path: Path) -> None:
        windows.set_access_list(path, access_lists.private_list(windows.current_user(), is_folder=path.is_dir()))

    def copy_all(source: Path, target: Path) -> None:
        """The access list. `replace` keeps the rest."""
        if listed := windows.access_list(source):
            windows.set_access_list(target, listed)

    def restrict_like(source: Path, target: Path, *, is_new: bool) -> None:
        """Let only the source's readers read the target, and give nobody more than its own list does."""
        lists = [windows.access_list(path) or "" for path in ([source] if is_new else [source, target])]
        windows.set_access_list(target, access_lists.common_list(windows.current_user(), *lists))

    def replace(new: Path, old: Path) -> None:
        aside = new.with_suffix(".old")  # left to choose a name, Windows may leave that file behind
        if not windows.replace_file(new, old, aside):
            new.replace(old)
        with suppress(OSError):
            patiently(aside.unlink)

else:
    _ACL = "system.posix_acl_access"
    _COPYFILE_ACL, _COPYFILE_XATTR = 1, 4  # macOS's copyfile(3)

    def is_public(path: Path) -> bool:
        """Whether everybody may read the file."""
        try:
            return path.stat().st_mode & 0o044 == 0o044 and _ACL not in _attribute_names(path)
        except OSError:
            return False

    def make_private(path: Path) -> None:
        """The mode that it was created with has done that."""

    def copy_all(source: Path, target: Path) -> None:
        """As far as the system allows."""
        status = source.stat()
        _copy_attributes(source, target)
        mode = _copy_access(source, target, stat.S_IMODE(status.st_mode))
        with suppress(OSError):
            os.chown(target, status.st_uid, -1)
        target.chmod(mode)

    def restrict_like(source: Path, target: Path, *, is_new: bool) -> None:
        """Let only the source's readers read the target, and give nobody more than the umask or its own mode does."""
        allowed = 0o666 & ~_umask() if is_new else stat.S_IMODE(target.stat().st_mode)
        try:
            mode = _copy_access(source, target, allowed & (source.stat().st_mode | 0o700))
        except OSError:  # the source is gone, or the target's drive has no access lists
            mode = allowed & 0o700
        with suppress(PermissionError):  # a FAT drive has no modes
            target.chmod(mode)

    def replace(new: Path, old: Path) -> None:
        new.replace(old)

    def _copy_access(source: Path, target: Path, mode: int) -> int:
        """Copy the group and the access list. Returns the mode, less the group's rights if it is another group."""
        try:
            os.chown(target, -1, source.stat().st_gid)
        except PermissionError:
            mode &= ~0o070 | (mode & 0o007) << 3
        if sys.platform == "darwin":
            _copyfile(source, target, _COPYFILE_ACL)
        elif _ACL in _attribute_names(source):
            os.setxattr(target, _ACL, os.getxattr(source, _ACL))
        elif _ACL in _attribute_names(target):  # inherited from the folder
            os.removexattr(target, _ACL)
        return mode

    def _copy_attributes(source: Path, target: Path) -> None:
        if sys.platform == "darwin":
            _copyfile(source, target, _COPYFILE_XATTR)
        else:
            for name in set(_attribute_names(source)) - {_ACL}:
                with suppress(PermissionError):  # only an administrator may set some
                    os.setxattr(target, name, os.getxattr(source, name))

    def _attribute_names(path: Path) -> list[str]:
        if sys.platform == "linux":
            with suppress(OSError):  # the drive has none
                return os.listxattr(path)
        return []

    def _copyfile(source: Path, target: Path, flags: int) -> None:
        ctypes.CDLL(None).copyfile(os.fsencode(source), os.fsencode(target), None, flags)

    def _umask() -> int:
        umask = os.umask(0o077)
        os.umask(umask)
        return umask


def make_private_folder(folder: Path) -> None:
    """Python's own 0700 on Windows would lock the user out of a folder that they made as an administrator."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        folder.mkdir(0o700)
        make_private(folder)
