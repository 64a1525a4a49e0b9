"""Commands that work on rules alone."""

from typing import Any

import click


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
@click.option("--format", "form", type=click.Choice(["text", "csv", "json"]), default="text")
@click.option("--ac", type=click.Choice(["ascending", "descending", "both"]), default="ascending")
def table(rule: str, form: str, ac: str) -> None:
    """Print a rule's tables.

    RULE is a built-in name or a .toml file.
    """
    from .. import api
    from ..render import text

    writers = {"text": text.as_text, "csv": text.as_csv, "json": text.as_json}
    click.echo(writers[form](api.tables(rule, ac=ac)), nl=False)


@click.command()
@click.argument("rule", nargs=-1, required=True)
@click.option("--ac", type=int, required=True, help="Ascending; with --thac0, descending.")
@click.option("--bonus", type=int, help="The whole bonus to hit.")
@click.option("--thac0", type=int, help="In place of --bonus.")
@click.option("--damage", required=True, metavar="DICE", help="With magic, without STR: 1d8+1.")
@click.option("--strength", type=int, help="Applies if a STR rule is named.")
@click.option("--two-handed", is_flag=True)
@click.option("--missile", is_flag=True)
@click.option("--attacks", default="1", metavar="N", help="A round. The odds are for one of them.")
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
