"""Fetches one of a model's files. What has arrived is kept, so the next attempt goes on from there."""

import hashlib
import ssl
import time
from pathlib import Path
from unittest.mock import patch

from voicehost.errors import UserError
from voicehost.models.catalogue import Entry, RemoteFile

_PARTIAL = ".part"
_CHUNK = 1 << 16  # a broken connection loses up to this much; the library's own is 10 MB
_MOST_RESTARTS = 2
_SERVER_ERROR, _PAUSES = 500, (1, 3)  # http_get does not try again after such a status


class DownloadError(UserError):
    def __init__(self, message: str, may_pass: bool) -> None:
        super().__init__(message)
        self.may_pass = may_pass  # the server is slow or out of order, rather than blocked


def fetch(entry: Entry, file: RemoteFile, folder: Path, patience: float | None) -> Path:
    """`patience` is the seconds of silence after which to try again, where the library's own is too long."""
    whole, partial = folder / file.name, folder / f"{file.name}{_PARTIAL}"
    if not whole.exists():
        folder.mkdir(exist_ok=True)
        _download(entry, file, partial, patience)
        partial.replace(whole)
    with whole.open("rb") as content:
        if hashlib.file_digest(content, "sha256").hexdigest() == file.sha256:
            return whole
    whole.unlink()
    raise DownloadError(
        f"The download of {file.name} has the wrong checksum and was thrown away. "
        f"Run `voicehost models download {entry.name}` again.",
        may_pass=True,
    )


def _download(entry: Entry, file: RemoteFile, partial: Path, patience: float | None) -> None:
    """http_get resumes a broken connection. hf_hub_download would too, but deletes what it has when it gives up."""
    import httpx2  # slow to import, and most runs download nothing
    from huggingface_hub import constants, logging
    from huggingface_hub.errors import OfflineModeIsEnabled
    from huggingface_hub.file_download import http_get

    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    timeout = patience or constants.HF_HUB_DOWNLOAD_TIMEOUT
    with patch.multiple(constants, HF_HUB_DOWNLOAD_TIMEOUT=timeout, DOWNLOAD_CHUNK_SIZE=_CHUNK):
        for pause in (*_PAUSES, None):
            try:
                with partial.open("ab") as target:
                    if target.tell() < file.size:
                        http_get(
                            entry.source + file.name, target, resume_size=target.tell(), tqdm_class=_progress(file)
                        )
                return
            except (httpx2.HTTPError, OfflineModeIsEnabled) as error:
                if pause is None or _status(error) < _SERVER_ERROR:
                    raise _explained(entry, error, partial.stat().st_size) from error
                time.sleep(pause)


def _status(error: Exception) -> int:
    return getattr(getattr(error, "response", None), "status_code", 0)


def _progress(file: RemoteFile) -> type:
    import httpx2
    from tqdm import tqdm

    class Progress(tqdm):  # type: ignore[misc]
        _restarts = 0

        def update(self, count: int) -> None:
            # http_get would start afresh for ever on a server that keeps breaking and cannot resume.
            self._restarts += count < 0
            if self._restarts > _MOST_RESTARTS:
                raise httpx2.TransportError("the server cannot resume")
            super().update(count)

        def __init__(self, initial: int, **_: object) -> None:
            small = file.size < 1e6
            super().__init__(desc=file.name, total=file.size, initial=initial, unit="B", unit_scale=True, disable=small)

    return Progress


def _explained(entry: Entry, error: Exception, kept: int) -> DownloadError:
    import httpx2

    may_pass = False
    if status := _status(error):
        cause, cure, may_pass = f"the server answered {status}", "Wait a while", status >= _SERVER_ERROR
    elif not isinstance(error, httpx2.HTTPError):
        cause, cure = "HF_HUB_OFFLINE is set", "Unset it"
    elif _is_untrusted(error):
        cause = "the server's certificate is not trusted"
        cure = "Check this computer's date, sign in to the Wi-Fi or try another network,"
    elif isinstance(error, httpx2.ConnectError | httpx2.ProxyError):
        cause, cure = "no connection", "Connect to the internet"
    else:
        cause, cure, may_pass = "the connection kept stalling or breaking", "Check the network", True
    names = ", ".join(each.name for each in entry.files)
    return DownloadError(
        f"The model {entry.name} is not installed and could not be downloaded ({cause}). "
        + f"The {kept / 1e6:.0f} MB that arrived are kept. " * (kept > 1e6)
        + f"{cure} and run `voicehost models download {entry.name}`, or fetch {names} "
        f"from {entry.source} on another machine and run `voicehost models import FOLDER_OR_ZIP`.",
        may_pass,
    )


def _is_untrusted(error: BaseException | None) -> bool:
    return error is not None and (
        isinstance(error, ssl.SSLCertVerificationError) or _is_untrusted(error.__cause__ or error.__context__)
    )
