"""Mends click's completion scripts for names: bash's breaks on `Earl's Court`, and fish's stops at a comma."""

from __future__ import annotations

import os
import re
from typing import Any

from click.shell_completion import BashComplete, CompletionItem, FishComplete, add_completion_class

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

    def format_completion(self, item: CompletionItem[Any]) -> str:
        word = "".join(os.environ["COMP_WORDS"].split("\n")[int(os.environ["COMP_CWORD"]) :][:1])
        if word.startswith("'"):
            value = item.value.replace("'", r"'\''")
        else:
            value = re.sub(r'(["$`\\])' if word.startswith('"') else r"([^\w.,/:-])", r"\\\1", item.value)
        return f"{item.type},{value}"


class WholeNameFishComplete(FishComplete):
    source_template = FishComplete.source_template.replace('string split ","', 'string split --max 1 ","')


def mend_completion_scripts() -> None:
    add_completion_class(QuotingBashComplete)
    add_completion_class(WholeNameFishComplete)
