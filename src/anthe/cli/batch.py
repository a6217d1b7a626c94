"""`anthe batch`"""

from __future__ import annotations

import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from anthe.cli.inputs import settings_for
from anthe.cli.messages import EXIT_ERROR, note, report_error
from anthe.cli.options import config_option, engine_option, level_option, text_format_option
from anthe.cli.progress import ProgressBar
from anthe.engines import SHIPPED
from anthe.errors import AntheError
from anthe.finding import Level
from anthe.reports.wording import counted

if TYPE_CHECKING:
    from anthe.batch.job import Job, Step

_SECONDS_A_LOG_LINE = 30


@click.command(short_help="Fix a corpus of JSON Lines or Parquet.")
@click.argument("corpus", metavar="IN", type=click.Path(path_type=Path))
@click.argument("folder", metavar="OUT", type=click.Path(path_type=Path))
@click.option("--column", default="text", show_default=True, help="The field that holds the text.")
@click.option("--findings-column", metavar="NAME", help="Add each record's findings as a field.")
@level_option(Level.CERTAIN)
@text_format_option
@click.option(
    "--part-size",
    type=click.IntRange(1, 10**7),
    metavar="N",
    default=1000,
    show_default=True,
    help="Records in a part.",
)
@click.option(
    "--workers", type=click.IntRange(1), metavar="N", help="Local workers.  [default: one a core]"
)
@click.option("--scheduler", metavar="ADDRESS", help="Use a running Dask cluster instead.")
@config_option
@engine_option
def command(
    corpus: Path,
    folder: Path,
    column: str,
    findings_column: str | None,
    level: Level | None,
    input_format: str | None,
    part_size: int,
    workers: int | None,
    scheduler: str | None,
    config: Path | None,
    engine: str | None,
) -> None:
    """Fix every record of IN, a file or folder of JSON Lines or Parquet, into the folder OUT.

    Run the same command again to resume.
    """
    if workers and scheduler:
        raise click.UsageError("--workers is for the local cluster, and goes without --scheduler.")
    from anthe.batch.job import Job
    from anthe.batch.records import Columns
    from anthe.batch.worker import Engine, Recipe

    settings = settings_for(corpus, config)
    level = level or settings.fix_level
    recipe = Recipe(
        Engine.find(engine or SHIPPED),
        settings,
        level,
        input_format or "txt",
        bool(findings_column),
    )
    job = Job.open(corpus, folder, Columns(column, findings_column), part_size, recipe)
    _run(job, scheduler, workers)


def _run(job: Job, scheduler: str | None, workers: int | None) -> None:
    from anthe.batch.cluster import connect

    errors: list[AntheError] = []
    with connect(scheduler, workers) as client:
        if not client.nthreads():
            note("The cluster has no workers yet; waiting for one.")
        started = time.monotonic()
        steps = _follow(job.run(client, errors.append), job.size())
        note(_summary(steps, time.monotonic() - started))
    if rejected := job.output.count_rejected():
        note(f"Set aside {counted(rejected, 'bad record')}; see {job.output.rejected}.")
    for error in errors:
        report_error(error)
    if errors:
        click.get_current_context().exit(EXIT_ERROR)
    job.output.mark_complete()


def _follow(steps: Iterable[Step], total: int) -> list[Step]:
    """Show progress: a bar on a terminal, and now and then a line in a log."""
    bar = ProgressBar(total)
    done, logged = [], time.monotonic()
    try:
        bar.advance(0)
        for step in steps:
            done.append(step)
            bar.advance(step.size)
            if not bar.visible and time.monotonic() - logged > _SECONDS_A_LOG_LINE:
                logged = time.monotonic()
                note(f"{sum(each.size for each in done) / total:.0%} done.")
    finally:
        bar.hide()
    return done


def _summary(steps: list[Step], seconds: float) -> str:
    new = [step for step in steps if not step.resumed]
    summary = f"Wrote {counted(len(new), 'part')}"
    if new:
        summary += (
            f": {counted(sum(step.records for step in new), 'record')}, "
            f"{sum(step.changed for step in new):,} changed, "
            f"{sum(step.words for step in new) / seconds:,.0f} words a second"
        )
    if kept := len(steps) - len(new):
        summary += f". Kept {counted(kept, 'part')} from an earlier run"
    return summary + "."
