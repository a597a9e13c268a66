"""What differs between Linux, macOS and Windows."""

import os
import sys
from contextlib import suppress


def by_system(linux: str, macos: str, windows: str) -> str:
    """The advice that suits this computer."""
    return {"darwin": macos, "win32": windows}.get(sys.platform, linux)


def stdin_for_a_thread() -> int:
    """A descriptor of standard input on which a thread may block.

    On Windows a pending read holds up any DLL or child process that inspects standard input as it starts.
    """
    if sys.platform != "win32":
        return sys.stdin.fileno()
    private, ends = os.dup(sys.stdin.fileno()), os.pipe()  # not NUL, which passes for a terminal
    os.dup2(ends[0], sys.stdin.fileno())
    for end in ends:
        os.close(end)
    return private


def allow_open_files(count: int) -> None:
    """macOS starts a program with room for 256, sockets included."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(count, hard)), hard))


def flush_to_disk(descriptor: int) -> None:
    """On macOS, fsync leaves the data in the drive's cache."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # a network drive may refuse
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
