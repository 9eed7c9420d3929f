"""The calls to Windows that Python's library lacks."""

import ctypes
import sys
from ctypes import byref, wintypes
from functools import cache
from pathlib import Path

assert sys.platform == "win32"

_kernel, _security = ctypes.WinDLL("kernel32", use_last_error=True), ctypes.WinDLL("advapi32")
_kernel.CreateFileW.restype = wintypes.HANDLE
_SE_FILE_OBJECT, _DACL_SECURITY_INFORMATION, _SDDL_REVISION = 1, 4, 1
_TOKEN_USER, _TOKEN_QUERY, _CURRENT_PROCESS = 1, 8, wintypes.HANDLE(-1)
_FILE_READ_DATA, _OPEN_EXISTING, _ERROR_SHARING_VIOLATION = 1, 3, 32
_INVALID_HANDLE = wintypes.HANDLE(-1).value


def access_list(path: Path) -> str | None:
    """None if the file is gone or its list cannot be read."""
    descriptor, text = wintypes.LPVOID(), wintypes.LPWSTR()
    if _security.GetNamedSecurityInfoW(
        str(path), _SE_FILE_OBJECT, _DACL_SECURITY_INFORMATION, None, None, None, None, byref(descriptor)
    ):
        return None
    _security.ConvertSecurityDescriptorToStringSecurityDescriptorW(
        descriptor, _SDDL_REVISION, _DACL_SECURITY_INFORMATION, byref(text), None
    )
    _kernel.LocalFree(descriptor)
    return _taken(text)


def set_access_list(path: Path, listed: str) -> None:
    """This does nothing on a drive without access lists, such as a FAT memory stick."""
    descriptor = wintypes.LPVOID()
    if _security.ConvertStringSecurityDescriptorToSecurityDescriptorW(listed, _SDDL_REVISION, byref(descriptor), None):
        _security.SetFileSecurityW(str(path), _DACL_SECURITY_INFORMATION, descriptor)
        _kernel.LocalFree(descriptor)


@cache
def current_user() -> str:
    """The account's security identifier, which is the same with and without "Run as administrator"."""
    token, size, text = wintypes.HANDLE(), wintypes.DWORD(), wintypes.LPWSTR()
    user = (wintypes.LPVOID * 32)()  # a pointer to the identifier, and room for it
    _security.OpenProcessToken(_CURRENT_PROCESS, _TOKEN_QUERY, byref(token))
    _security.GetTokenInformation(token, _TOKEN_USER, user, ctypes.sizeof(user), byref(size))
    _kernel.CloseHandle(token)
    _security.ConvertSidToStringSidW(wintypes.LPVOID(user[0]), byref(text))
    return _taken(text) or "OW"  # the file's owner


def replace_file(new: Path, old: Path, aside: Path) -> bool:
    """Moves the old file aside, then gives the new one its name, access list, streams and attributes."""
    return bool(_kernel.ReplaceFileW(str(old), str(new), str(aside), 0, None, None))


def is_in_use(path: Path) -> bool:
    handle = _kernel.CreateFileW(str(path), _FILE_READ_DATA, 0, None, _OPEN_EXISTING, 0, None)
    if handle == _INVALID_HANDLE:
        return ctypes.get_last_error() == _ERROR_SHARING_VIOLATION
    _kernel.CloseHandle(wintypes.HANDLE(handle))
    return False


def _taken(text: wintypes.LPWSTR) -> str | None:
    """The value of a string that Windows allocated, which is freed."""
    value = text.value
    _kernel.LocalFree(text)
    return value
