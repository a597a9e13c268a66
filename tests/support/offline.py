"""Watches every Python process of a game, its workers included, for use of the network."""

import os

from voicehost.models.installed import installed

# An audit hook runs before the call, so raising in it also keeps the attempt from leaving the machine.
WATCHER = """
import sys

def note(line):
    with open({log!r}, "a") as log:
        print(line, file=log)

def watch(event, details):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        host = details[1][0] if isinstance(details[1], tuple) else None
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = details[0]
    else:
        return
    if host not in (None, "127.0.0.1", "::1", "localhost"):
        note(f"{{event}} {{host}}")
        raise OSError("no network in this test")

sys.addaudithook(watch)
note("watching")
"""


class NetworkWatch:
    def __init__(self, scratch, environment):
        """Adds itself to the environment, with a set-up that is finished: no download is waiting to be tried again."""
        environment["VOICEHOST_MODELS"] = str(models := scratch / "set-up")
        models.mkdir()
        for name, folder in {model.name: model.folder for model in installed()}.items():
            (models / name).symlink_to(folder)
        folder = scratch / "watch"
        folder.mkdir()
        self._log = folder / "log"
        (folder / "sitecustomize.py").write_text(WATCHER.format(log=str(self._log)))
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, [str(folder), environment.get("PYTHONPATH")]))

    @property
    def processes(self):
        return self._log.read_text().splitlines().count("watching")

    @property
    def attempts(self):
        return [line for line in self._log.read_text().splitlines() if line != "watching"]
