"""Click commands that load late, and take on the options of whichever variant is named."""

from collections.abc import Mapping
from typing import Any

import click

from mcref.cli.options import complete_station
from mcref.errors import McrefError
from mcref.game.registry import (
    bad_plugin,
    each_working_variant,
    has_own_game_option,
    load_plugin_part,
    load_reference,
    unknown_choice,
    variant_class,
    working_variants,
)
from mcref.game.variant import AnyVariant


class LazyGroup(click.Group):
    """A group whose commands are `module:attribute` strings until one is used."""

    def __init__(self, *arguments: Any, references: Mapping[str, str], **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.references = references

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.references)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.references:
            command: click.Command = load_reference(self.references[cmd_name])
            return command
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        raise unknown_choice("command", cmd_name, self.list_commands(ctx))


class RootGroup(LazyGroup):
    """Adds the commands that variants bring."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        extra = [name for variant in working_variants() for name in variant.commands]
        return list(dict.fromkeys([*self.references, *extra]))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.references:
            for variant in each_working_variant():
                if cmd_name in variant.commands:
                    return _variant_command(variant, cmd_name)
        return super().get_command(ctx, cmd_name)


def _variant_command(variant: type[AnyVariant], name: str) -> click.Command:
    """The command, or one that says why it cannot be loaded, so that help still lists the others."""
    try:
        command = load_plugin_part(variant.name, variant.commands[name])
        if isinstance(command, click.Command):
            return command
        failure = bad_plugin(variant.name, f"should name a click command as `{name}`")
    except McrefError as error:
        failure = error

    def fail() -> None:
        raise failure

    anything = {"ignore_unknown_options": True, "allow_extra_args": True}
    return click.Command(name, anything, fail, help=failure.message)


class VariantCommand(click.Command):
    """A command whose first argument is a variant, and which accepts that variant's own options."""

    def __init__(self, *arguments: Any, takes_position: bool = False, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.takes_position = takes_position
        self.common_params = self.params

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = self._first_argument(args)
        try:
            self._take_options(None if named is None else variant_class(named))
        except McrefError:
            self._take_options(None)
            if not ctx.resilient_parsing:
                # After a mistyped flag the wrong word is taken for the variant, so the flag is reported first.
                self.make_parser(ctx).parse_args(list(args))
                raise
        return super().parse_args(ctx, args)

    def _take_options(self, named: type[AnyVariant] | None) -> None:
        """Those of the variant named; until one is, those of every variant."""
        has_game = named is not None and has_own_game_option(named)
        params = [param for param in self.common_params if not (has_game and param.name == "game")]
        common = {word for p in params for word in (p.name, *p.opts)} | {"--help"}
        own: dict[str | None, click.Option] = {}
        for variant in [named] if named else working_variants():
            for option in variant_params(variant, self.takes_position):
                if common.isdisjoint([option.name, *option.opts]):
                    own.setdefault(option.name, option)
                elif named:
                    raise bad_plugin(variant.name, f"has an option {option.opts[0]}, a name that mcref uses")
        self.params = [*params, *own.values()]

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
            shell_complete=complete_station if option.metavar == "STATION" else None,
        )
        for option in variant.options
        if option.is_file or with_position
    ]
