"""`anthe serve`."""

from contextlib import suppress
from pathlib import Path

import click

from anthe.cli.messages import note
from anthe.cli.options import config_option, engine_option, level_option
from anthe.finding import Level


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8081,
    show_default=True,
    help="The port to listen on; 0 takes a free one.",
)
@click.option(
    "--upstream",
    metavar="URL",
    help="Your own LanguageTool server, whose matches are added to anthe's.",
)
@click.option(
    "--allow-origin",
    "origins",
    metavar="ORIGIN",
    multiple=True,
    help="Let pages or add-ons of this origin, or of any with '*', read the answers. Repeatable.",
)
@level_option(Level.LIKELY)
@engine_option
@config_option
def command(
    host: str,
    port: int,
    upstream: str | None,
    origins: tuple[str, ...],
    level: Level | None,
    engine: str | None,
    config: Path | None,
) -> None:
    """Serve a web page, LanguageTool's API and a JSON API."""
    from dataclasses import replace

    from anthe.checker import Checker
    from anthe.server.app import create_app
    from anthe.server.guards import is_loopback
    from anthe.server.listening import create_server, open_socket, url_of
    from anthe.settings_file import find_settings, load_settings

    settings = load_settings(config) if config else find_settings(Path.cwd())
    checker = Checker(engine, replace(settings, level=level or settings.level))
    with open_socket(host, port) as listener:
        local_only = is_loopback(listener.getsockname()[0])
        app = create_app(checker, upstream=upstream, origins=origins, local_only=local_only)
        checker.check("The engine loads before a first request comes.")
        url = url_of(listener)
        note(f"Web page:          {url}")
        note(f"LanguageTool API:  {url}/v2")
        if not local_only:
            note("Anyone who can reach this address can use it, and texts travel unencrypted.")
        note("Press Ctrl+C to stop.")
        with suppress(KeyboardInterrupt):
            create_server(app).run([listener])
