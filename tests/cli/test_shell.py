"""Tab completion, in a real shell."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.support import Terminal, run_process

COMPLETED = {
    "che": "[check]",
    "check zo": "[check][zonal]",
    r"check zonal West\ Act": "[check][zonal][West Acton]",
    "check zonal Leyton earl": "[check][zonal][Leyton][Earl's Court]",
    'moves zonal "Earl': "[moves][zonal][Earl's Court]",
    "station 'Earl": "[station][Earl's Court]",
    r"station Harrow\ \&": "[station][Harrow & Wealdstone]",
    "check zonal --map london --via Abbey\\ W": "[check][zonal][--map][london][--via][Abbey Wood]",
    "check zonal --map=london-2005 Leyt": "[check][zonal][--map=london-2005][Leyton",
    "check zonal --goal=Ova": "[check][zonal][--goal=Oval]",
    "rules zonal --house no": "[rules][zonal][--house][no-repeats]",
    "check dvorak --block Ova": "[check][dvorak][--block][Oval]",
    "map draw --moves zo": "[map][draw][--moves][zonal]",
    "map draw --moves zonal Ova": "[map][draw][--moves][zonal][Oval]",
    "show gam": "[show][game.mcref]",
    r"call game.mcref Heathrow\ Terminals": "[call][game.mcref][Heathrow Terminals 1, 2, 3]",
}


def test_tab_gives_words_that_reach_mcref_whole(record):
    env = {"PS1": "$ ", "INPUTRC": os.devnull, "HISTFILE": os.devnull}
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with Terminal(program=["bash", "--norc", "--noprofile"], env=env) as bash:
        bash.wait_for_prompt("$")
        bash.press('eval "$(_MCREF_COMPLETE=bash_source mcref)"\r')
        for typed, words in COMPLETED.items():
            # After Tab, go to the start of the line and have bash print the words in place of running them.
            bash.press(f"mcref {typed}\t\x01printf '[%s]' \x05; echo\r")
            bash.wait_for(f"[mcref]{words}")


def test_other_shells_are_given_plain_names(example_plugin):
    def offered(words):
        env = {"_MCREF_COMPLETE": "zsh_complete", "COMP_WORDS": words, "COMP_CWORD": str(len(words.split()) - 1)}
        return run_process(env=env).out.splitlines()[1::3]

    assert offered("mcref check zonal earl") == ["Earl's Court"]
    assert offered("mcref check zonal Harrow-") == ["Harrow-on-the-Hill"]
    assert offered("mcref play da") == ["dash"]
    assert offered("mcref call absent.mcref Ley") == []


def test_fish_is_told_to_cut_a_reply_at_its_first_comma_only():
    assert 'string split --max 1 ","' in run_process(env={"_MCREF_COMPLETE": "fish_source"}).out


def test_a_map_under_the_home_folder(tmp_path):
    Path("x.yaml").write_text("lines: {Red: [Harbour, Market]}")
    words = {"_MCREF_COMPLETE": "zsh_complete", "COMP_WORDS": "mcref station --map ~/x.yaml Har", "COMP_CWORD": "4"}
    assert "Harbour" in run_process(env=words | {"HOME": str(tmp_path)}).out


@pytest.mark.skipif(not shutil.which("zsh"), reason="needs zsh")
def test_zsh_keeps_a_flag_that_is_joined_to_its_value():
    env = {"PS1": "$ ", "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    with Terminal(program=["zsh", "-f"], env=env) as zsh:
        zsh.press('autoload -Uz compinit; compinit -D -u; eval "$(_MCREF_COMPLETE=zsh_source mcref)"; echo up$?\r')
        zsh.wait_for("up0")
        zsh.press("mcref check zonal --goal=Ova\t")
        zsh.wait_for("mcref check zonal --goal=Oval")
