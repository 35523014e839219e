import click

from mcref.cli import options
from mcref.cli.output import Output
from mcref.cli.picturefile import is_someone_elses, would_be_lost
from mcref.drawing.paper import PAPERS
from mcref.dvorak.deck import Deck
from mcref.errors import McrefError
from mcref.files.atomic import write_bytes
from mcref.files.text import read_source
from mcref.network import load_map
from mcref.prose import counted

_COLOURS = {"Action": "#B3261E", "Thing": "#1747C9"}


@click.command()
@click.option("--output", "-o", "file", type=options.FILE, metavar="FILE.pdf", default="cards.pdf", show_default=True)
@click.option("--deck", type=options.FILE, metavar="FILE", help="A deck of your own.")
@options.paper_option
@options.map_option
@options.force_option
@options.output_options
def cards(
    file: str, deck: str | None, paper: str | None, map: str | None, force: bool, as_json: bool, quiet: bool
) -> None:
    """Print the Dvorak deck as cards to cut out.

    \b
    Example:
      mcref cards -o cards.pdf --paper Letter
    """
    from mcref.drawing.typeset import typeset

    if not file.lower().endswith(".pdf"):
        raise McrefError("Cards are printed as PDF. Give -o a name that ends in .pdf.", code="usage")
    if not force and is_someone_elses(file):
        raise would_be_lost(file, "Give -o another name, or add --force to replace it.")
    chosen = Deck(load_map(map or "london"), read_source(deck) if deck else None)
    faces = [
        {
            "name": card.name,
            "kind": card.kind,
            "colour": _COLOURS[card.kind],
            "text": card.text,
            "by": card.by and f"After {card.by}",
        }
        for card in chosen.cards.values()
        for _ in range(card.copies)
    ]
    credits = {"name": chosen.name, "kind": "Not for play", "colour": "#38404F", "text": chosen.credits, "by": ""}
    sheet = PAPERS[paper or "A4"]
    every = [*faces, *[credits] * bool(chosen.credits)]
    write_bytes(file, typeset("cards", title=chosen.name, cards=every, width=sheet.real, height=sheet.imag))
    Output(as_json, quiet).result(
        {"file": file, "cards": len(faces)}, [f"Printed {counted(len(faces), 'card')} in {file}."]
    )
