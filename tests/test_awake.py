"""A game asks the desktop to stay awake, over a real session bus with a stand-in screen saver."""

import os
import subprocess
import sys

import pytest

from tests.support.saves import VOICEHOST


@pytest.mark.skipif(sys.platform != "linux", reason="the bus is Linux's")
@pytest.mark.slow
def test_the_screen_is_kept_on_from_a_game_s_start_to_its_end(tmp_path):
    from jeepney import MessageType, message_bus, new_method_return
    from jeepney.io.blocking import open_dbus_connection

    daemon = ["dbus-daemon", "--session", "--print-address", f"--address=unix:tmpdir={tmp_path.anchor}tmp"]
    with subprocess.Popen(daemon, stdout=subprocess.PIPE, encoding="utf-8") as bus:
        try:
            address = bus.stdout.readline().strip()
            saver = open_dbus_connection(address)
            saver.send_and_get_reply(message_bus.RequestName("org.freedesktop.ScreenSaver"))

            def answer(signature=None, body=()):
                while (call := saver.receive(timeout=60)).header.message_type != MessageType.method_call:
                    pass
                saver.send(new_method_return(call, signature, body))
                return call.header.fields[3], call.body[-1]

            command = [*VOICEHOST, "play", "--text", "--players", "Ana,Ben"]
            environment = os.environ | {"DBUS_SESSION_BUS_ADDRESS": address}
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=environment) as game:
                assert answer("u", (7,))[0] == "Inhibit"
                game.stdin.close()
                assert answer() == ("UnInhibit", 7)
            assert game.returncode == 0
        finally:
            bus.kill()
