"""Downloads, from a local server that breaks in the ways that networks do."""

import hashlib
import http.server
import random
import ssl
import threading
import time
from dataclasses import replace

import pytest
import trustme

from voicehost.models.catalogue import Entry, RemoteFile
from voicehost.models.fetching import DownloadError, fetch

BODY = random.Random(0).randbytes(3_000_000)
FILE = RemoteFile("weights.bin", len(BODY), hashlib.sha256(BODY).hexdigest())


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) * hub.takes_ranges
        hub.starts.append(start)
        if hub.statuses:
            return self.send_error(hub.statuses.pop(0))
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(BODY) - start))
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(BODY) - 1}/{len(BODY)}")
        self.end_headers()
        return self.wfile.write(hub.body[start : hub.end(start)])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: None)
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.starts, server.statuses, server.takes_ranges = BODY, [], [], True
        server.end = lambda start: None
        server.entry = Entry("model", "vosk", "", "", f"http://127.0.0.1:{server.server_port}/", (FILE,))
        server.fetch = lambda: fetch(server.entry, FILE, tmp_path / "downloads", None).read_bytes()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_connection_that_keeps_breaking_is_resumed_each_time(hub, capsys):
    hub.end = lambda start: start + 300_000
    assert hub.fetch() == BODY
    assert len(hub.starts) > 10 and hub.starts == sorted(set(hub.starts))
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_a_cut_at_94_percent_is_kept_for_the_next_attempt(hub, takes_ranges):
    hub.end = lambda start: 2_820_000
    with pytest.raises(DownloadError, match=r"kept stalling or breaking.*3 MB that arrived are kept"):
        hub.fetch()
    hub.end, hub.starts, hub.takes_ranges = lambda start: None, [], takes_ranges
    assert hub.fetch() == BODY
    assert hub.starts == [2_818_048 * takes_ranges]
    assert hub.fetch() == BODY and len(hub.starts) == 1


def test_a_server_that_keeps_breaking_and_cannot_resume_is_given_up(hub):
    hub.end, hub.takes_ranges = lambda start: 300_000, False
    with pytest.raises(DownloadError, match="kept stalling or breaking"):
        hub.fetch()
    assert len(hub.starts) == 4


def test_a_busy_server_is_asked_again_and_a_refusal_is_named(hub):
    hub.statuses = [403]
    with pytest.raises(DownloadError, match="answered 403") as refusal:
        hub.fetch()
    assert not refusal.value.may_pass
    hub.statuses = [503, 502]
    assert hub.fetch() == BODY


def test_wrong_bytes_are_not_resumed_from(hub):
    hub.body = BODY[::-1]
    with pytest.raises(DownloadError, match="wrong checksum"):
        hub.fetch()
    hub.body = BODY
    assert hub.fetch() == BODY


def test_an_untrusted_certificate_is_named(hub, tmp_path):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        with pytest.raises(DownloadError, match=r"certificate is not trusted.*date"):
            fetch(replace(hub.entry, source=f"https://127.0.0.1:{server.server_port}/"), FILE, tmp_path, None)
        server.shutdown()
