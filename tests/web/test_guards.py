"""The server's guards, on loopback."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.evening import DECK, Evening
from tests.support.sockets import Caller, dial, fetch
from voicehost.errors import UserError
from voicehost.web import addresses, limits
from voicehost.web.scene import Scene
from voicehost.web.visit import MISBEHAVED, WRONG_CODE

ELSEWHERE = "127.0.0.2"  # still loopback, but the server takes it for the house's network


@pytest.fixture
def room(living_room):
    return living_room(Evening(players=(), lobby=True))


@pytest.fixture
def house(living_room):
    try:
        socket.create_server((ELSEWHERE, 0)).close()
    except OSError:
        pytest.skip("this system has only one loopback address")
    return living_room(Evening(players=(), lobby=True), address=ELSEWHERE)


def local(room):
    return f"127.0.0.1:{room.screen.server.port}"


def phone(room, name=None, **greeting):
    caller = Caller(room.screen.server.invitation.address, page="phone", **greeting or {"code": room.screen.keys.code})
    room.until(lambda: "view" in caller.read())
    if name:
        caller.send(do="sit", name=name)
        room.until(lambda: (caller.read()["seat"] and caller.state["view"]["you"]) or "problem" in caller.state)
    return caller


def order(room, what, details, token=None, address=None, **headers):
    address = address or local(room)
    headers = {"Origin": f"http://{address}", "Authorization": f"Bearer {token or room.screen.keys.host}"} | headers
    with ThreadPoolExecutor() as pool:
        body = details if isinstance(details, str) else json.dumps(details)
        answer = pool.submit(fetch, address, f"/host/{what}", body, **headers)
        room.until(answer.done)
    return answer.result()


def close_code(caller):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            caller.received.append(caller.socket.recv(30))
    return closed.value.rcvd and closed.value.rcvd.code


def is_dropped(connection):
    connection.settimeout(30)
    with suppress(ConnectionError):
        while connection.recv(65536):
            pass
    return True


def test_pages_hold_no_key_and_run_only_our_own_files(room):
    for path in ("/", "/join", "/pages/board.js"):
        page = fetch(local(room), path)
        assert page.status == 200
        assert room.screen.keys.host not in page.text and room.screen.keys.code not in page.text
        policy = page.getheader("content-security-policy")
        assert "default-src 'none'" in policy and "unsafe" not in policy and "frame-ancestors 'none'" in policy
    assert fetch(local(room), "/pages/../keys.py").status == 404


def test_another_sites_name_or_origin_is_turned_away(room):
    address, port = local(room), room.screen.server.port
    assert fetch(address, "/", Host=f"other.example:{port}").status == 400
    assert fetch(address, "/", Host=f"localhost:{port}").status == 200
    for origin in ("http://other.example", "null", "http://127.0.0.1:1", None):
        with pytest.raises(InvalidStatus), dial(address, origin=origin):
            pass
    assert order(room, "seat", {"name": "Eve"}, Origin="http://other.example").status == 403
    assert room.host.party.names == ()


def test_joining_needs_the_code_and_guessing_is_cut_short(room):
    assert phone(room, code=room.screen.keys.spaced_code.lower()).state["seat"] is None
    for guess in ["", "é\ud800", *(f"GUESS{n}" for n in range(limits.GUESSES_AT_ONCE + 2)), room.screen.keys.code]:
        caller = Caller(local(room), page="phone", code=guess)
        assert close_code(caller) == WRONG_CODE and caller.received == []


def test_only_the_hosts_token_changes_settings(room):
    ana = phone(room, "Ana")
    for token in (room.screen.keys.code, ana.state["seat"]["token"], "é"):
        assert order(room, "choice", {"name": "timer", "value": "long"}, token).status == 403
        assert order(room, "subject", {"title": "Mine", "text": "a"}, token).status == 403
    board = Caller(local(room), page="board", token=ana.state["seat"]["token"])
    board.send(do="tap", control="1")
    room.until(lambda: "problem" in board.read())
    assert board.state["role"] == "board" and "desk" not in board.state
    assert order(room, "choice", {"name": "timer", "value": "long"}).status == 200
    assert {choice.name: choice.value for choice in room.host.view().lobby.choices}["timer"] == "long"
    assert room.screen.keys.host not in "".join(ana.received + board.received)


def test_a_tv_on_the_network_needs_the_code_and_is_never_the_host(house):
    address, keys = house.screen.server.invitation.address, house.screen.keys
    assert close_code(Caller(address, page="board", token=keys.host)) == WRONG_CODE
    tv = Caller(address, page="board", token=keys.host, code=keys.code)
    assert house.until(tv.read)["role"] == "board"
    assert order(house, "start", {}, address=address).status == 403
    assert fetch(address, "/", Host=local(house)).status == 400


def test_the_network_is_closed_until_phones_are_wanted(house, living_room):
    room = living_room(Evening(), address=ELSEWHERE, phones=False)
    address = f"{ELSEWHERE}:{room.screen.server.port}"
    with pytest.raises(ConnectionRefusedError):
        fetch(address, "/join")
    assert order(room, "phones", {}).status == 200
    assert fetch(address, "/join").status == 200


@pytest.mark.parametrize(
    ("what", "details", "problem"),
    [
        ("seat", {"name": "Pause"}, "one of my commands"),
        ("seat", {"name": 7}, "don't know that order"),
        ("game", {"name": "chess"}, "don't know that game"),
        ("start", {}, "2 to 40 players"),
        ("start", "[" * 50_000, "JSON object"),
        ("microphone", {"name": "USB"}, "don't know that order"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_order_is_told_why(room, what, details, problem):
    reply = order(room, what, details)
    assert reply.status == 400 and problem in json.loads(reply.text)["problem"]


def test_an_oversized_order_is_refused_unread(room):
    assert order(room, "subject", "", **{"Content-Length": str(limits.LONGEST_ORDER + 1)}).status == 413


def test_a_seat_belongs_to_its_token_until_it_is_freed(room):
    ana = phone(room, "ana")
    token = ana.state["seat"]["token"]
    thief = phone(room, "ANA")
    assert "already has a phone" in thief.state["problem"] and thief.state["seat"] is None
    assert token not in "".join(thief.received)
    assert phone(room, token=token).state["view"]["you"] == "Ana"
    order(room, "free", {"name": "Ana"})
    room.until(lambda: ana.read()["seat"] is None and ana.state["view"]["you"] is None)
    assert close_code(Caller(local(room), page="phone", token=token)) == WRONG_CODE


def test_a_token_does_not_open_the_seat_of_a_later_namesake(room):
    ana = phone(room, "Ana")
    order(room, "unseat", {"name": "Ana"})
    order(room, "seat", {"name": "Ana"})
    room.until(lambda: ana.read()["seat"] is None and ana.state["view"]["you"] is None)


def test_a_ninth_phone_is_told_that_a_table_with_a_subject_each_is_full(living_room):
    room = living_room(Evening(players=(), lobby=True, subjects=DECK, mode="hidden"))
    for number in range(8):
        phone(room, f"Player {'ABCDEFGH'[number]}")
    assert "full" in phone(room, "Iris").state["problem"]


def test_keys_bring_phones_back_after_a_restart(living_room):
    before = living_room(Evening())
    token, keys = phone(before, "Ben").state["seat"]["token"], before.screen.keys
    before.close()
    after = living_room(Evening(), keys=keys)
    assert after.screen.keys == keys
    assert phone(after, token=token).state["view"]["you"] == "Ben"


@pytest.mark.parametrize(
    ("message", "code"),
    [("x" * 2_001, 1009), ("not json", MISBEHAVED), (b"\0", MISBEHAVED), ('{"do": ["say"]}', MISBEHAVED)],
    ids=["long", "text", "bytes", "list"],
)
def test_a_malformed_message_ends_only_that_connection(room, message, code):
    ana, other = phone(room, "Ana"), phone(room)
    other.socket.send(message)
    assert close_code(other) == code
    ana.send(do="ping")
    room.until(lambda: ana.read().get("pong"))


@pytest.mark.parametrize("flood", [lambda page: page.send(do="ping"), lambda page: page.socket.pong(b"x" * 100)])
def test_a_flood_is_cut_off(room, flood):
    page = phone(room)
    with pytest.raises(ConnectionClosed):
        for _ in range(200_000):
            flood(page)


def test_connections_are_capped_and_silent_ones_dropped(room, monkeypatch):
    target = ("127.0.0.1", room.screen.server.port)
    with ExitStack() as stack:
        for _ in range(limits.MOST_FROM_ONE_ADDRESS):
            stack.enter_context(socket.create_connection(target))
        with pytest.raises(ConnectionError):
            fetch(local(room), "/")
    monkeypatch.setattr(limits, "GREETING_SECONDS", 0.2)
    with socket.create_connection(target) as half_a_request:
        half_a_request.sendall(b"GET / HT")
        assert is_dropped(half_a_request)


def test_a_page_that_never_reads_holds_up_nobody_and_skips_to_the_present(room):
    server, reader = room.screen.server, phone(room)
    with dial(local(room), max_queue=1, max_size=None) as stalled:
        stalled.send('{"page": "board"}')
        stalled.recv(30)
        for number in range(100):  # far more than the system will buffer
            server.show(Scene([number, "x" * 500_000]))
            while reader.read(30)["view"] != [number, "x" * 500_000]:
                pass
        arrived = [json.loads(stalled.recv(30))["view"][0]]
        while arrived[-1] != 99:
            arrived.append(json.loads(stalled.recv(30))["view"][0])
    assert len(arrived) < 100


def test_a_change_to_one_seat_sends_the_others_nothing(living_room):
    room = living_room(Evening())
    ana, ben = phone(room, "Ana"), phone(room, "Ben")
    for secret in ("first", "second"):
        room.screen.server.show(Scene("public", {"Ana": secret, "Ben": "same"}))
        for page, view in ((ana, secret), (ben, "same")):
            while page.state["view"] != view:
                page.read(30)
    ben.send(do="ping")
    while "pong" not in ben.read(30):
        pass
    assert json.loads(ben.received[-1]) == {"pong": True}
    assert "same" in ben.received[-2]


def test_the_address_is_the_one_that_phones_are_likeliest_to_reach():
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("tun0", "10.8.0.2"), ("eth1", "169.254.3.4")]
    assert addresses.house_address([*found, ("eth0", "10.0.0.5"), ("wlp2s0", "192.168.1.7")]) == "192.168.1.7"
    assert addresses.house_address([*found, ("eth0", "10.0.0.5")]) == "10.0.0.5"
    with pytest.raises(UserError, match="no network"):
        addresses.house_address([found[0], found[3]])
    assert "127.0.0.1" in [address for _, address in addresses.interfaces()]
