"""Mends click's completion scripts: bash's breaks on `Earl's Court`, zsh's on `=`, and fish's on a comma."""

from __future__ import annotations

import os
import re
from typing import Any

from click.shell_completion import BashComplete, CompletionItem, FishComplete, ZshComplete, add_completion_class

_BASH_SCRIPT = r"""
%(complete_func)s() {
    local IFS=$'\n' kind value
    COMPREPLY=()
    while IFS=, read -r kind value; do
        case $kind in
            plain) COMPREPLY+=("$value") ;;
            dir) compopt -o dirnames ;;
            file) compopt -o default ;;
        esac
    done < <(COMP_WORDS="${COMP_WORDS[*]}" COMP_CWORD=$COMP_CWORD %(complete_var)s=bash_complete "$1")
}
complete -o nosort -F %(complete_func)s %(prog_name)s
"""


class QuotingBashComplete(BashComplete):
    source_template = _BASH_SCRIPT

    def get_completion_args(self) -> tuple[list[str], str]:
        """Bash makes three words of `--map=london`."""
        words, incomplete = super().get_completion_args()
        return [word for at, word in enumerate(words) if not (word == "=" and words[at - 1][:2] == "--")], incomplete

    def format_completion(self, item: CompletionItem[Any]) -> str:
        word = "".join(os.environ["COMP_WORDS"].split("\n")[int(os.environ["COMP_CWORD"]) :][:1])
        if word.startswith("'"):
            value = item.value.replace("'", r"'\''")
        else:
            value = re.sub(r'(["$`\\])' if word.startswith('"') else r"([^\w.,/:-])", r"\\\1", item.value)
        return f"{item.type},{value}"


class FlagKeepingZshComplete(ZshComplete):
    """Zsh replaces the whole of `--goal=Leyt`, so the flag has to be taken out of the word first."""

    source_template = ZshComplete.source_template.replace(
        "    for type key", "    compset -P '--*='\n    for type key"
    ).replace("compadd -U", 'compadd -U -i "$IPREFIX"')


class WholeNameFishComplete(FishComplete):
    source_template = FishComplete.source_template.replace('string split ","', 'string split --max 1 ","')


def mend_completion_scripts() -> None:
    add_completion_class(QuotingBashComplete)
    add_completion_class(FlagKeepingZshComplete)
    add_completion_class(WholeNameFishComplete)
