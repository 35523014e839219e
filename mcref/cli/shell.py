"""Completion in bash. Click's own script inserts a name as it stands, which breaks on `Earl's Court`."""

from __future__ import annotations

import os
import re
from typing import Any

from click.shell_completion import BashComplete, CompletionItem, add_completion_class

_SCRIPT = r"""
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
    source_template = _SCRIPT

    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem[Any]]:
        # Bash puts what the choices have in common in place of the word, so looser ones would shorten it.
        items = super().get_completions(args, incomplete)
        return [item for item in items if item.value.startswith(incomplete)] or items

    def format_completion(self, item: CompletionItem[Any]) -> str:
        word = "".join(os.environ["COMP_WORDS"].split("\n")[int(os.environ["COMP_CWORD"]) :][:1])
        if word.startswith("'"):
            value = item.value.replace("'", r"'\''")
        else:
            value = re.sub(r'(["$`\\])' if word.startswith('"') else r"([^\w.,/:-])", r"\\\1", item.value)
        return f"{item.type},{value}"


def quote_for_bash() -> None:
    add_completion_class(QuotingBashComplete)
