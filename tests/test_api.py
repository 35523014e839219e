import ast

import pytest

import mcref
from tests.support import ROOT


def test_a_type_checker_sees_the_same_names_as_a_program():
    tree = ast.parse((ROOT / "mcref" / "__init__.py").read_text())
    typed = [name.asname for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) for name in node.names]
    assert sorted(filter(None, typed)) == mcref.__all__
    assert all(callable(getattr(mcref, name)) for name in mcref.__all__)
    assert not hasattr(mcref, "absent")


def test_the_one_line_forms():
    assert mcref.check("zonal", "leyton") and not mcref.check("zonal", "Stratford")
    assert mcref.check("zonal", "Leyton", "Prince Regent", map="london")
    assert not mcref.check("zonal", "Leyton", "Stratford", via=["Bank"])
    assert mcref.check("zonal", "Leyton", "Stratford", goal="stratford").wins
    assert len(mcref.moves("zonal", "Leyton")) == 33


def test_legal_moves_is_a_collection_that_takes_any_spelling():
    legal = mcref.Referee("zonal").legal_moves("leyton")
    assert len(legal) == 33 and list(legal) == sorted(legal)
    assert "west acton" in legal and "Acton Town" not in legal and "Leyton" not in legal and 3 not in legal


def test_a_bare_yes_or_no_agrees_with_the_verdict_and_never_passes_a_typo():
    referee = mcref.Referee("zonal")
    for station in [*referee.network.stations, "west acton"]:
        assert referee.is_legal("Leyton", station) == referee.check("Leyton", station).legal
    with pytest.raises(mcref.UnknownStation) as raised:
        referee.is_legal("Leyton", "West Actn")
    assert raised.value.suggestions[0] == "West Acton"


def test_an_option_that_does_not_fit_is_refused(example_plugin):
    with pytest.raises(mcref.McrefError, match=r'There is no option "rol"\. Choose roll'):
        mcref.Referee("dash", rol="3")
    with pytest.raises(mcref.McrefError, match="roll describes a position"):
        mcref.new_game("dash", ["Ann", "Bob"], roll="3")
