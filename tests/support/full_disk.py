"""A limit on the size of files, which fails writes as a full disk does. Windows has none."""

from contextlib import contextmanager


def limit_files_to(size):
    """Returns the limit that there was."""
    import resource

    before, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, most))
    return before


@contextmanager
def files_limited_to(size):
    before = limit_files_to(size)
    try:
        yield
    finally:
        limit_files_to(before)
