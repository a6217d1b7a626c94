"""`anthe explain`"""

import click

from anthe.checks.rules import RULES, require_codes


def _complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [code for code in RULES if code.startswith(typed)]


@click.command(short_help="Show the rule behind a finding.")
@click.argument("code", required=False, shell_complete=_complete)
def command(code: str | None) -> None:
    """Show the rule behind a finding's CODE, with examples. Without one, list the codes."""
    if code is None:
        width = max(map(len, RULES))
        for name, rule in RULES.items():
            click.echo(f"{click.style(name.ljust(width), bold=True)}  {rule.title}")
        return
    code = code.lower()
    require_codes([code])
    rule = RULES[code]
    click.secho(f"{code}: {rule.title}", bold=True)
    click.echo(f"\n{click.wrap_text(rule.explanation)}")
    for example in rule.examples:
        click.echo(f"\n  {click.style('wrong:', fg='red')} {example.wrong}")
        click.echo(f"  {click.style('right:', fg='green')} {example.right}")
