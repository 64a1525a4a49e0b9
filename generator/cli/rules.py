"""Commands that work on rules alone."""

import sys
from typing import Any

import click

from .campaigns import as_settings, together, type_options

_FORMATS = ["text", "csv", "json", "markdown", "html", "png"]


@click.command()
@click.argument("name", required=False)
def rules(name: str | None) -> None:
    """List the built-in rules, or print one's file to copy."""
    from ..rules.load import built_in_names, built_in_text, load

    if name:
        click.echo(built_in_text(name), nl=False)
        return
    for built_in in built_in_names():
        click.echo(f"{built_in:<19}{load(built_in).rule.summary}")


@click.command()
@click.argument("rule")
@click.option("--format", "form", type=click.Choice(_FORMATS), help="Text, or as -o ends.")
@click.option("--ac", type=click.Choice(["ascending", "descending", "both"]), default="ascending")
@type_options
@click.option("-o", "--output", metavar="FILE", help="Write to this file.")
def table(rule: str, form: str | None, ac: str, output: str | None, **flags: Any) -> None:
    """Print a rule's tables.

    RULE is a built-in name or a .toml file. Add a table's id for that one alone, like
    strength-dice/limits.
    """
    from .. import api

    _put_out(api.tables(rule, ac=ac), form, output, flags)


def _put_out(tables: Any, form: str | None, output: str | None, flags: dict[str, Any]) -> None:
    from pathlib import Path

    from ..building.output import Staging
    from ..render.formats import formatted

    ending = Path(output or "").suffix.lower().lstrip(".").replace("md", "markdown")
    form = form or (ending if ending in _FORMATS else "text")
    if form == "png" and not output and sys.stdout.isatty():
        raise click.UsageError("A picture needs a file. Add -o table.png.")
    data = formatted(tables, form, as_settings(flags))
    if not output:
        click.echo(data, nl=False)
        return
    with Staging(Path(output).parent) as staging:
        staging.add(Path(output).name, data.encode() if isinstance(data, str) else data)
        staging.commit()
    click.echo(f"Wrote {output}")


_attacker_options = together(
    click.option("--bonus", type=int, help="The whole bonus to hit."),
    click.option("--thac0", type=int, help="In place of --bonus."),
    click.option("--damage", required=True, metavar="DICE", help="With magic, without STR: 1d8+1."),
    click.option("--strength", type=int, help="Applies if a STR rule is named."),
    click.option("--two-handed", is_flag=True),
    click.option("--missile", is_flag=True),
    click.option("--attacks", default="1", metavar="N", help="A round. The odds are for one."),
)


@click.command()
@click.argument("rule", nargs=-1, required=True)
@click.option("--ac", metavar="RANGE", help="Like 10..20; with --thac0, descending, like 9..0.")
@_attacker_options
@click.option("--format", "form", type=click.Choice(_FORMATS), help="Text, or as -o ends.")
@click.option("-o", "--output", metavar="FILE", help="Write to this file.")
def compare(rule: tuple[str, ...], form: str | None, output: str | None, **attack: Any) -> None:
    """Compare rules: chance to hit and mean damage by AC.

    Each attack rule is tried with each STR rule that is named, or with its own if you join the
    two, like classic-attack+strength-flat.
    """
    from .. import api

    _put_out([api.compare(rule, **attack)], form, output, {})


@click.command()
@click.argument("rule", nargs=-1, required=True)
@click.option("--ac", type=int, required=True, help="Ascending; with --thac0, descending.")
@_attacker_options
@click.option("--json", "as_json", is_flag=True, help="Exact fractions, for programs.")
def odds(rule: tuple[str, ...], as_json: bool, **attack: Any) -> None:
    """Show one attack, face by face.

    Name an attack rule, and a STR rule if you use one.
    """
    from .. import api
    from ..render import odds as render

    found = api.odds(rule, **attack)
    click.echo(render.as_json(found) if as_json else render.as_text(found), nl=False)


@click.command()
@click.argument("kind", type=click.Choice(["rule", "campaign"]))
def schema(kind: str) -> None:
    """Print a JSON Schema, so that an editor can complete keys."""
    import json

    from ..campaign.json_schema import campaign_schema, rule_schema

    found = rule_schema() if kind == "rule" else campaign_schema()
    click.echo(json.dumps(found, indent=1, ensure_ascii=False))
