import math
from pathlib import Path

import pytest
from pypdf import PdfReader

import mcref
from mcref.drawing.paper import MILLIMETRE, PAPERS, tiling
from mcref.dvorak.deck import Deck


def printed(path):
    """Each page's words, and the least size of any in points."""
    sizes = []

    def measure(text, matrix, text_matrix, font, size):
        if text.strip():
            sizes.append(size * math.hypot(*matrix[:2]) * math.hypot(*text_matrix[:2]))

    return ["".join(page.extract_text(visitor_text=measure).split()) for page in PdfReader(path).pages], min(sizes)


@pytest.mark.parametrize(("paper", "most"), [("A4", 9), ("a3", 4), ("A2", 2), ("Letter", 9)])
def test_london_is_tiled_with_every_name_as_readable_text(cli, paper, most):
    sheets = cli("map", "draw", "-o", "board.pdf", "--paper", paper, "--json").json["sheets"]
    pages, least = printed("board.pdf")
    assert len(pages) == sheets <= most
    assert 6 <= least < 9
    for name in mcref.load_map("london").stations:
        assert any(name.replace(" ", "") in page for page in pages), name
    assert sum("Upminster" in page and "Uxbridge" in page for page in pages) == 0
    assert f"Sheet{sheets}of{sheets}" in pages[-1]
    first = PdfReader("board.pdf").pages[0]
    size = PAPERS[paper.title()] * MILLIMETRE
    assert sorted(map(float, first.mediabox[2:])) == pytest.approx([size.real, size.imag], abs=0.1)
    for font in first["/Resources"]["/Font"].values():
        assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]


@pytest.mark.parametrize("size", [300 + 200j, 1400 + 900j, 900 + 5000j, 4900 + 2900j])
def test_no_fewer_sheets_would_do(size):
    chosen = tiling(size, "A4", 0.4, 1)
    assert chosen.scale >= 0.4
    assert chosen.whole.real >= size.real * chosen.scale - 1e-6 and chosen.whole.imag >= size.imag * chosen.scale - 1e-6
    for sheet in (chosen.sheet, 1j * chosen.sheet.conjugate()):
        for columns in range(1, chosen.columns * chosen.rows):
            fewer = chosen._replace(sheet=sheet, columns=columns, rows=(chosen.columns * chosen.rows - 1) // columns)
            assert fewer.whole.real < size.real * 0.4 or fewer.whole.imag < size.imag * 0.4


def test_our_own_pdf_is_replaced_and_no_other(cli):
    Path("line.yaml").write_text("lines: {Red: ['#let x = $', '<b>&']}")
    draw = "map", "draw", "--map", "line.yaml", "-o", "board.pdf"
    assert cli(*draw).status == cli(*draw).status == 0
    assert "#letx=$" in printed("board.pdf")[0][0]
    Path("board.pdf").write_bytes(b"%PDF-1.7 a tax return")
    assert cli(*draw).status == cli("cards", "-o", "board.pdf").status == 2
    assert Path("board.pdf").read_bytes() == b"%PDF-1.7 a tax return"


def test_a_letter_that_no_font_has_is_refused_by_name(cli):
    Path("line.yaml").write_text("lines: {Red: [A\U000f1234, B]}", encoding="utf-8")
    status, _, err = cli("map", "draw", "--map", "line.yaml", "-o", "board.pdf")
    assert (status, "No font on this machine" in err, Path("board.pdf").exists()) == (2, True, False)


def test_every_card_is_printed_as_often_as_it_is_in_the_deck(cli):
    assert cli("cards", "--json").json == {"file": "cards.pdf", "cards": 32}
    text = "".join(printed("cards.pdf")[0])
    deck = Deck(mcref.load_map())
    for card in deck.cards.values():
        assert text.count("".join(f"{card.name}{card.kind.upper()}{card.text}".split())) == card.copies, card.name
    assert "".join(deck.credits.split()) in text
