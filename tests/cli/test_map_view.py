import pytest

import mcref
from mcref.dvorak.deck import Deck
from mcref.game.conversation import Conversation
from tests.support import WINNING_CALLS, Terminal

PAGE_UP, PAGE_DOWN, SHIFT_RIGHT, F2, CTRL_G = "\x1b[5~", "\x1b[6~", "\x1b[1;2C", "\x1bOQ", "\x07"
ZONAL = "play", "zonal", "--players", "Ann,Bob"


def test_the_pane_follows_a_game_and_shows_the_route_before_enter():
    with Terminal(*ZONAL, rows=30, columns=100) as terminal:
        terminal.wait_for("111 openings")
        terminal.enter("Leyton")
        terminal.wait_for("Leyton 3 [Play]")
        terminal.press("Bethn")
        terminal.wait_for("Legal, to Bethnal Green")
        assert "■" in terminal.screen
        terminal.press("\x15Bank")
        terminal.wait_for("Illegal, to Bank")
        terminal.press("\x15")
        for call in WINNING_CALLS[1:]:
            terminal.enter(call)
        assert terminal.finish() == 0
        # The conversation is all that is left, and the terminal's own scrollback was never switched off.
        assert "Bob> Mornington Crescent" in terminal.screen and "Shift+arrows" not in terminal.screen
        assert b"\x1b[?1049h" not in terminal.raw


def test_keys_jump_pan_zoom_and_hide_and_the_pane_survives_resizing():
    with Terminal(*ZONAL, rows=40, columns=120, env={"NO_COLOR": "1"}) as terminal:
        terminal.wait_for("111 openings")
        terminal.press("Wimbledon Park" + CTRL_G)
        terminal.wait_for("Southfields 3")
        terminal.wait_for_prompt("Ann>")
        terminal.press(SHIFT_RIGHT * 3)
        terminal.wait_for("Tooting Bec 3")
        terminal.press(PAGE_DOWN * 9)
        terminal.until(lambda: "Upminster" in terminal.text and "Amersham" in terminal.text)
        terminal.press(PAGE_UP * 4)
        terminal.until(lambda: "Amersham" not in terminal.text)
        for hide, show in (
            (lambda: terminal.press(F2),) * 2,
            (lambda: terminal.resize(40, 70), lambda: terminal.resize(40, 110)),
        ):
            hide()
            terminal.until(lambda: "F2 hide" not in terminal.text)
            show()
            terminal.wait_for("F2 hide")
        assert b"38;5" not in terminal.raw


def test_a_small_terminal_opens_the_map_on_the_whole_screen():
    with Terminal(*ZONAL, rows=24) as terminal:
        terminal.enter("map bank")
        terminal.wait_for("Bank: zone 1")
        terminal.press("/nowhere at all\r")
        terminal.wait_for("nowhere at all")
        terminal.press("/morden\r")
        terminal.wait_for("South Wimbledon")
        terminal.press("q")
        terminal.until(lambda: b"\x1b[?1049l" in terminal.raw)
        terminal.press("Leyton\r")
        terminal.wait_for("Bob to move")


@pytest.mark.parametrize(("flags", "term"), [(["--plain"], "xterm"), ([], "dumb")])
def test_plain_and_dumb_terminals_have_no_map(flags, term):
    with Terminal(*ZONAL, *flags, rows=40, columns=120, env={"TERM": term}) as terminal:
        terminal.wait_for_prompt("Ann>")
        terminal.press("quit\r")
        assert terminal.finish() == 0
        assert b"\x1b" not in terminal.raw and b"`map`" not in terminal.raw


def test_view_follows_a_record_that_is_locked_and_shows_no_hand():
    with mcref.new_game("dvorak", ["Ann", "Bob"], path="game.mcref", seed=1) as game:
        game.play("Holborn")
        with Terminal("map", "view", "--game", "game.mcref", rows=30, columns=100) as terminal:
            terminal.wait_for("[Ann]")
            game.play("Angel")
            terminal.wait_for("[Bob]")
            game.undo()
            terminal.until(lambda: "[Bob]" not in terminal.text)
            terminal.press("q")
            assert terminal.finish() == 0
            assert not any(card.encode() in terminal.raw for card in Deck(game.network).cards if " " in card)


def test_the_preview_prefers_a_legal_station_and_makes_no_call():
    game = mcref.new_game("zonal", ["Ann", "Bob"])
    game.play("Leyton")
    preview = Conversation(game).preview
    assert preview("he") == preview("L") == preview("zzz") == (None, None)
    assert [preview(line)[0] for line in ("We", "why west ham", "West Acton via Strat", "station Morden")] == [
        "West Acton",
        "West Ham",
        "West Acton",
        "Morden",
    ]
    assert game.calls == 1
