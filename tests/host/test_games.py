import asyncio
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import mcref
from mcref.dvorak.deck import Deck
from mcref.game.autoplay import advise
from tests.host.guests import Host
from tests.support import WINNING_CALLS, Terminal

ZONAL = "zonal", "--players", "Ann,Bob"


def recorded():
    return mcref.open_game("game.mcref", write=False)


async def play_on(guests, calls=1000):
    """Each types what a bot would call."""
    for _ in range(calls):
        game = recorded()
        if not game.turn:
            return
        guest, made = guests[game.turn], Path("game.mcref").stat().st_size
        await guest.until(lambda guest=guest: guest.cursor_row.endswith(">"))
        guest.press(advise(game, "club").call + "\r")
        await guest.until(
            lambda guest=guest, made=made: Path("game.mcref").stat().st_size > made or "[Y/n]" in guest.cursor_row
        )
        if "[Y/n]" in guest.cursor_row:
            guest.press("\r")
            await guest.until(lambda made=made: Path("game.mcref").stat().st_size > made)


async def test_calls_appear_above_a_half_typed_line_and_the_bell_rings_on_one_s_turn():
    with Host(*ZONAL) as host:
        ann, bob, onlooker = [await host.guest(seat, (110, 40)) for seat in ("Ann", "Bob", "")]
        bob.press("Bethnal G")
        await bob.sees("Bob> Bethnal G")
        assert "\a" not in bob.raw
        ann.press("say good luck\rLeyton\r")
        await bob.sees("Ann says: good luck Ann: Leyton")
        await bob.sees("Leyton 3 [Play]")
        await bob.until(lambda: bob.cursor_row == "Bob> Bethnal G")
        assert bob.raw.count("\a") == 1
        bob.press("\t")
        await bob.sees("Bob> Bethnal Green")
        bob.press("\r")
        await ann.sees("Bob: Bethnal Green")
        assert (await host.call("Ann", WINNING_CALLS[2])).status == 0
        bob.press(f"who\r{WINNING_CALLS[3]}\r")
        await bob.sees("Ann: connected Bob: connected Onlookers: 1")
        for guest in ann, bob, onlooker:
            await guest.sees("Bob wins")
        assert "\a" not in onlooker.raw
        ann.press("quit\r")
        await bob.sees("Ann has gone")


async def test_three_terminals_play_dvorak_to_a_win_and_each_sees_one_hand():
    with Host("dvorak", "--players", "Ann,Bob,Cy", "--seed", "4") as host:
        guests = {seat: await host.guest(seat, (200, 27)) for seat in ("Ann", "Bob", "Cy", "")}
        await play_on(guests, 3)
        game = recorded()
        cards = [name for name in Deck(game.network).cards if "Block" not in name]
        for seat, guest in guests.items():
            guest.press("hint\rlog\rshow\rboard\rmoves\rAnn: hand\rhand\rplay \t\x15who\r")
            await guest.sees("Onlookers: 1")
            own = " ".join(game.news(3, seat or None))
            assert {name for name in cards if name in guest.raw} == {name for name in cards if name in own}
        assert any(name in guests["Ann"].raw for name in cards)
        await play_on(guests)
        for guest in guests.values():
            await guest.sees(f"{recorded().winner} wins")


async def test_four_play_chancery_lane_through_a_dropped_connection_and_a_restart():
    seats = "Ann", "Bob", "Cy", "Di"
    with Host("chancery", "--players", ",".join(seats), "--seed", "1") as host:
        guests = {seat: await host.guest(seat) for seat in seats}
        await play_on(guests, 4)
        guests["Di"].connection.abort()
        await guests["Ann"].sees("Di has gone")
        await play_on(guests, 2)
        guests["Di"] = await host.guest("Di")
        await guests["Di"].sees(" ".join(recorded().history[5].verdict.reason.split()[:5]))
        await play_on(guests, 4)
    with Host("--resume", "game.mcref") as again:
        assert again.about == host.about
        guests = {seat: await again.guest(seat) for seat in seats}
        await play_on(guests)
        await guests["Cy"].sees(f"{recorded().winner} wins")
    assert not any(user in Path("game.mcref").read_text(encoding="utf-8") for user in host.users.values())
    assert [os.stat(path).st_mode & 0o077 for path in ("game.mcref.host", "data/host_key")] == [0, 0]


async def test_one_call_has_the_output_and_status_of_mcref_call(cli):
    assert cli("new", *ZONAL[:1], "twin.mcref", "--players", "Ann", "--bot", "Humph", "--seed", "1").status == 0
    with Host("zonal", "--players", "Ann", "--bot", "Humph", "--seed", "1") as host:
        for words in "Bank", "Leytn", "Leyton", "why Bank", "moves", "json hint", "json nowhere", "undo", "json Leyton":
            flags = ["--json"] * words.startswith("json")
            assert await host.call("Ann", words) == cli(
                "call", "twin.mcref", words.removeprefix("json "), "--as", "Ann", *flags
            )
        assert cli("show", "game.mcref", "--json").json["calls"] == 2


async def test_of_calls_sent_at_the_same_moment_one_stands(cli):
    with Host(*ZONAL) as host:
        connections = [await host.connect("Ann") for _ in range(8)]
        done = await asyncio.gather(
            *(it.run(name) for it, name in zip(connections, ["Leyton", "Morden"] * 4, strict=True))
        )
        assert sorted(it.exit_status for it in done) == [0] + [1] * 7
        assert cli("show", "game.mcref", "--verify", "--json").json["calls"] == 1


async def test_an_undo_needs_everyone():
    with Host("zonal", "--players", "Ann,Bob,Cy") as host:
        cy = await host.guest("Cy")
        for seat, words in (
            ("Ann", "Leyton"),
            ("Ann", "undo confirm"),
            ("Ann", "undo"),
            ("Bob", "undo no"),
            ("Cy", "undo"),
            ("Bob", "undo"),
        ):
            assert (await host.call(seat, words)).status == 0
            assert recorded().calls == 1
        assert (await host.call("", "undo")).status == 2
        await cy.sees("Bob declines the undo")
        await host.call("Ann", "undo")
        await cy.sees("Took back Ann's `Leyton`. Ann to open")
        assert recorded().calls == 0


async def test_the_host_hands_a_seat_to_a_bot_and_gives_it_a_new_secret():
    with Host(*ZONAL) as host:
        ann, bob, old = await host.guest("Ann"), await host.guest("Bob"), host.users["Bob"]
        host.command("bot bob novice")
        await ann.sees("The computer (novice) plays for Bob")
        ann.press("Leyton\r")
        await ann.sees("Bob: ")
        assert "last person" in host.ask("bot Ann")["message"]
    with Host("--resume", "game.mcref") as host:
        bob = await host.guest("Bob")
        assert "Bob: novice bot" in (await host.call("Ann", "who")).out
        host.take(host.ask("invite Bob"))
        await bob.until(lambda: bob.is_closed)
        assert host.users["Bob"] != old
        assert "Bob: not connected" in (await host.call("Bob", "who")).out
        host.command("quit")
        assert host.process.wait(30) == 0
    assert recorded().bots == {}


async def test_a_plugin_is_hosted_and_a_guest_with_no_terminal_gets_plain_lines(example_plugin):
    with Host("dash", "--players", "Ann", "--bot", "Humph") as host:
        async with host.connect("Ann") as connection:
            done = await connection.run(input=f"{advise(recorded()).call}\r\n\nwho")
        assert (done.exit_status, "Ann: connected" in done.stdout, "\x1b" in done.stdout) == (0, True, False)
        assert recorded().history[1].player == "Ann"


@pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH is not installed")
def test_openssh_needs_only_the_line_that_a_seated_host_prints():
    with Terminal("host", *ZONAL, "--as", "Ann", "--port", "0", columns=90) as host:
        host.wait_for_prompt("Ann>")
        assert "Ann:" not in host.screen
        ssh, *line = next(row for row in host.screen.split("\n") if "Bob:" in row).split()[1:]
        program = [ssh, "-F", os.devnull, "-oStrictHostKeyChecking=accept-new", "-oUserKnownHostsFile=known", *line]
        with Terminal(program=program) as bob:
            bob.wait_for_prompt("Bob>")
            host.press("Leyton\r")
            bob.wait_for("Bob to move")
            bob.press("Bethnal Green\r")
            host.wait_for("Bob: Bethnal Green")
            assert subprocess.run([*program, "Bank"], stdin=subprocess.DEVNULL, capture_output=True).returncode == 1
            host.press("quit\r")
            bob.wait_for("The host has stopped")
        assert host.finish() == 0
        assert "mcref host --resume" in host.screen
