"""Click commands that load late, and take on the options of whichever variant is named."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import click

from mcref.errors import McrefError
from mcref.game.registry import load_reference, unknown_choice, variant_class, working_variants
from mcref.game.variant import AnyVariant


class LazyGroup(click.Group):
    """A group whose commands are `module:attribute` strings until one is used."""

    def __init__(self, *arguments: Any, references: Mapping[str, str], **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.references = references

    def all_references(self) -> Mapping[str, str]:
        return self.references

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.all_references())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        reference = self.references.get(cmd_name) or self.all_references().get(cmd_name)
        if reference is None:
            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            raise unknown_choice("command", cmd_name, self.all_references())
        command: click.Command = load_reference(reference)
        return command


class RootGroup(LazyGroup):
    """Adds the commands that variants bring."""

    def all_references(self) -> Mapping[str, str]:
        extra = {name: reference for variant in working_variants() for name, reference in variant.commands.items()}
        return {**self.references, **{name: extra[name] for name in extra if name not in self.references}}


class VariantCommand(click.Command):
    """A command whose first argument is a variant, and which accepts that variant's own options."""

    def __init__(self, *arguments: Any, takes_position: bool = False, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.takes_position = takes_position
        self.common_params = self.params

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = self._first_argument(args)
        try:
            variants = working_variants() if named is None else [variant_class(named)]
        except McrefError:
            if not ctx.resilient_parsing:
                raise
            variants = []
        own = {p.name: p for variant in variants for p in variant_params(variant, self.takes_position)}
        self.params = [*self.common_params, *own.values()]
        return super().parse_args(ctx, args)

    def _first_argument(self, args: list[str]) -> str | None:
        flags = {name for p in self.common_params if getattr(p, "is_flag", False) for name in p.opts}
        words = iter(args)
        for word in words:
            if word == "--":
                return next(words, None)
            if not word.startswith("-"):
                return word
            if word not in flags and word not in ("-h", "--help") and "=" not in word:
                next(words, None)
        return None


def variant_params(variant: type[AnyVariant], with_position: bool) -> list[click.Option]:
    return [
        click.Option(
            [f"--{option.name}"],
            metavar=option.metavar,
            multiple=not option.is_file,
            type=click.Path(readable=False) if option.is_file else str,
            help=f"({variant.name}) {option.help}",
        )
        for option in variant.options
        if option.is_file or with_position
    ]
