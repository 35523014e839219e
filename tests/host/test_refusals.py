import asyncio
import os
import socket
from pathlib import Path

import asyncssh
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mcref
from mcref.errors import McrefError
from mcref.game.conversation import Conversation
from mcref.host.table import TABLE_COMMANDS, Table
from mcref.prose import printable
from tests.host.guests import Host
from tests.support import CALL_LIKE_TEXT

ZONAL = "zonal", "--players", "Ann,Bob"


async def test_a_guest_gets_the_game_and_nothing_else():
    with Host(*ZONAL) as host:
        assert host.about["address"] == "127.0.0.1"
        for user in "Ann", host.users["Ann"][:-1], host.users["Ann"] + "0":
            with pytest.raises(asyncssh.PermissionDenied, match="not known here"):
                await host.connect("", user)
        async with host.connect("Ann") as connection:
            attempts = connection.start_sftp_client, lambda: connection.open_connection("127.0.0.1", host.about["port"])
            for attempt in (*attempts, lambda: connection.start_server(print, "127.0.0.1", 0)):
                with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                    await attempt()
        files = set(os.listdir())
        for words in "touch x", "save x.mcref", "draw x.svg", "Ann: save x", "bot Bob", "invite Bob", "Bob: resign", "":
            assert (await host.call("Ann", words or " ")).status == 2, words
        assert (await host.call("", "Leyton")).status == 2
        assert (await host.call("Bob", "Leyton")).status == 1
        ann = await host.guest("Ann")
        ann.press("\x1a\x03\x18\x05\x1b9\x1b9xsave\x15draw x.svg\r")
        await ann.sees("Only the host may `draw`")
        assert set(os.listdir()) == files


async def test_a_guest_s_words_reach_others_only_as_text():
    with Host(*ZONAL) as host:
        bob = await host.guest("Bob")
        await host.call("Ann", "say \x1b]0;title\x07\x9b2J\nBob wins.\u202e")
        await bob.sees("Ann says: \\x1b]0;title\\x07\\x9b2J Bob wins.\\u202e")


async def test_each_limit_has_a_clear_refusal():
    limits = {"CONNECTIONS": 3, "ONLOOKERS": 1, "SESSIONS_A_SEAT": 1, "SECONDS_TO_LOG_IN": 3}
    with Host(*ZONAL, CALLS_A_SECOND=1, CALLS_AT_ONCE=3, **limits) as host:
        silent, held_open = await asyncio.open_connection("127.0.0.1", host.about["port"])
        held_open.write(b"SSH-2.0-slow\r\n")
        assert b"limit of 3 seconds" in await silent.read()
        guests = [await host.guest(seat) for seat in ("Ann", "")]
        for guest in guests:
            with pytest.raises(asyncssh.ChannelOpenError, match="limit of 1 sessions"):
                await guest.connection.run("who")
        async with host.connect("Bob") as bob:
            with pytest.raises(asyncssh.DisconnectError, match="limit of 3 connections"):
                await host.connect("Bob")
            assert "2,000 characters" in (await bob.run("say " + "a" * 2000)).stderr
            assert "limit of 1 calls a second" in (await bob.run(input="who\n" * 50)).stdout
        guests[0].press("\x1b[200~" + "a" * 5000 + "\x1b[201~\r")
        await guests[0].sees("2,000 characters")
        guests[0].press("a" * 60_000)
        await guests[0].until(lambda: guests[0].is_closed)
        assert "characters a second" in guests[0].raw


_SLOW_CALL = """
import os
from mcref.variants.zonal import Zonal
judge = Zonal.judge
def slow(*arguments):
    open("started", "w").close()
    while not os.path.exists("finished"):
        sum(range(10000))
    return judge(*arguments)
Zonal.judge = slow
"""


async def test_a_slow_call_freezes_nobody_s_typing():
    with Host(*ZONAL, prelude=_SLOW_CALL) as host:
        bob = await host.guest("Bob", (120, 40))
        slow = asyncio.create_task(host.call("Ann", "Leyton"))
        await bob.until(Path("started").exists)
        for typed in "Beth", "Bethnal":
            bob.press("\x15" + typed)
            await bob.sees(f"Bob> {typed}")
        Path("finished").touch()
        assert (await slow).status == 0
        await bob.sees("Legal, to Bethnal Green")


async def test_a_guest_who_stops_reading_is_dropped_and_holds_up_nobody():
    with Host(*ZONAL, UNREAD_BYTES=1000) as host:
        async with host.connect("Bob") as bob, host.connect("Ann") as ann:
            channel, _ = await bob.create_session(asyncssh.SSHClientSession, window=1024)
            channel.pause_reading()
            for _ in range(200):
                if "Bob: not connected" in (await ann.run(input=f"say {'a' * 900}\nwho")).stdout:
                    return
            pytest.fail("Bob was never dropped")


def test_a_port_in_use_or_a_damaged_file_is_explained_and_loses_nothing(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = "--port", taken.getsockname()[1], "--json"
        assert cli("host", *ZONAL, "--save", "game.mcref", *arguments).json["error"] == "cannot-listen"
        assert cli("new", "zonal", "game.mcref", "--players", "Ann,Bob").status == 0
        assert cli("host", "--resume", "game.mcref", "--as", "Cy", *arguments).json["error"] == "unknown-player"
        Path("game.mcref.host").write_text("{")
        assert "is damaged" in cli("host", "--resume", "game.mcref", *arguments).json["message"]
    assert Path("game.mcref").exists()


def test_another_game_of_the_same_name_has_new_secrets_and_the_same_key():
    with Host(*ZONAL) as first:
        os.unlink("game.mcref")
    mcref.new_game("zonal", ["Ann", "Bob"], path="game.mcref").close()
    with Host("--resume", "game.mcref", "--port", "0") as second:
        assert not set(first.users.values()) & set(second.users.values())
        assert first.about["fingerprint"] == second.about["fingerprint"]


class Ear:
    def __init__(self, seat):
        self.seat, self.name, self.heard = seat, "", []

    def hear(self, lines, rings=False):
        self.heard += lines

    def look(self):
        pass


WORDS = ["say ", "who", "undo", "undo no", "hand", "hint", "play ", "Ann: ", "Bob:", "save ", "why ", "log", "resign"]


@given(st.lists(st.tuples(st.sampled_from(["Bob", ""]), st.sampled_from(["", *WORDS]), CALL_LIKE_TEXT), max_size=6))
def test_no_line_of_a_guest_s_crashes_the_table_speaks_for_another_or_shows_their_hand(lines):
    game = mcref.new_game("dvorak", ["Ann", "Bob"], seed=1)
    game.play("Holborn")
    game.play("Bank")
    table, told = Table(game), []
    hidden = [name for name in ("Parallel Shift", "Terminus Run") if name in " ".join(game.news(2, "Ann"))]
    conversation = Conversation(game, TABLE_COMMANDS, undo_vote=table.undo_vote)
    with table.lock:
        told += table.arrive(ear := Ear("Bob"))
        for seat, word, text in lines:
            try:
                told += table.say(conversation, word + text, seat, None).lines
            except McrefError as error:
                told.append(error.message)
    assert hidden and not any(name in printable(line) for name in hidden for line in told + ear.heard)
    assert game.calls >= 2 and {entry.player for entry in game.history[3:]} <= {"Bob"}


def test_a_replaced_player_still_chats_and_anyone_may_review_a_finished_game():
    game = mcref.new_game("zonal", ["Ann", "Bob"])
    table, conversation = Table(game), Conversation(game, TABLE_COMMANDS, runs_bots=False)
    with table.lock:
        game.stand_in("Bob", "club")
        assert table.say(conversation, "say am I out?", "Bob", None).lines == ["Bob says: am I out?"]
        for line, refusal in ("review", "not over"), ("invite Bob", "Only the host"):
            with pytest.raises(McrefError, match=refusal):
                table.say(conversation, line, "Ann", None)
        game.stand_in("Bob", None)
        for station in "Leyton", "Bethnal Green", "Tottenham Court Road", "Mornington Crescent":
            game.play(station)
        assert "Call 3: Ann" in table.say(conversation, "review", "", None).lines[0]
