"""`anthe check`"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Unpack

import click

from anthe.checker import Checker
from anthe.cli.inputs import Input
from anthe.cli.messages import EXIT_FINDINGS
from anthe.cli.options import InputOptions, input_options, level_option
from anthe.cli.run import Run
from anthe.content import check_content, comment_content
from anthe.files.baseline import Baseline
from anthe.files.changes import Changes
from anthe.files.storage import write_file
from anthe.finding import Finding, Level
from anthe.reports import REPORT_FORMATS, FileReport, statistics
from anthe.reports.wording import counted, end_position

_NEVER = "never"
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command(short_help="Report article errors.")
@level_option(Level.LIKELY)
@click.option(
    "--format",
    "report_format",
    type=click.Choice(REPORT_FORMATS),
    default="text",
    show_default=True,
    help="The form of the report.",
)
@click.option(
    "--fail-level",
    type=click.Choice([*map(str, Level), _NEVER]),
    default=str(Level.POSSIBLE),
    help="Exit with 1 only for findings at least this sure.  [default: any finding]",
)
@click.option("--changed-since", metavar="REF", help="Report only lines changed since a git REF.")
@click.option("--baseline", type=_FILE, help="Leave out the findings recorded in FILE.")
@click.option("--write-baseline", type=_FILE, help="Record the findings in FILE, and exit with 0.")
@click.option("--statistics", "tally", is_flag=True, help="Count the findings by code and by file.")
@click.option(
    "--comments",
    is_flag=True,
    help="Save a copy of each Word file, NAME.commented.docx, with the reasons as comments.",
)
@input_options
def command(
    level: Level | None,
    report_format: str,
    fail_level: str,
    changed_since: str | None,
    baseline: Path | None,
    write_baseline: Path | None,
    tally: bool,
    comments: bool,
    **options: Unpack[InputOptions],
) -> None:
    """Report the article errors of files, folders or standard input (-).

    Exits with 0 if there are none, 1 if there are some, and 2 on an error.
    """
    if write_baseline and (baseline or changed_since):
        raise click.UsageError("--write-baseline goes without --baseline and --changed-since.")
    with Run(options) as run:
        if run.reads_standard_input and (baseline or write_baseline or changed_since or comments):
            raise click.UsageError("Baselines, --changed-since and --comments need files.")
        if comments and not any(source.input_format == "docx" for source in run.inputs):
            raise click.UsageError("--comments needs a Word file (.docx).")
        changes = _keep_changed(run, changed_since) if changed_since is not None else None
        check = _Check(run, level, changes, Baseline.read(baseline) if baseline else None, comments)
        if write_baseline:
            _write_baseline(run, check, write_baseline)
            run.exit()
        seen = _report(run, check, report_format)
        if tally:
            click.echo("".join(statistics.render(seen)), nl=False, err=report_format != "text")
        findings = [finding for report in seen for finding in report.findings]
        run.note(_summary(findings, run.done, check.known))
        failing = fail_level != _NEVER and any(
            Level(fail_level).includes(f.level) for f in findings
        )
        run.exit(EXIT_FINDINGS if failing else 0)


@dataclass
class _Check:
    """Checks one document, and keeps the findings that the user asked for."""

    run: Run
    level: Level | None
    changes: Changes | None
    baseline: Baseline | None
    comments: bool
    known: int = 0  # findings that the baseline held

    def __call__(self, checker: Checker, source: Input, data: bytes) -> FileReport:
        text, findings = check_content(
            checker, data, source.input_format, level=self.level, read=source.read
        )
        if self.baseline and source.path:
            new = self.baseline.unknown(source.path, text, findings)
            self.known += len(findings) - len(new)
            findings = new
        if self.changes and source.path and findings:
            changed = self.changes.lines(source.path)
            findings = [f for f in findings if f.line in changed or end_position(f)[0] in changed]
        if self.comments and source.path and source.input_format == "docx":
            copy = _unused_name(source.path)
            write_file(copy, comment_content(data, findings))
            self.run.note(f"Wrote {copy} with {counted(len(findings), 'comment')}.")
        return FileReport(source.name, text, findings)


def _keep_changed(run: Run, reference: str) -> Changes:
    paths = [source.path for source in run.inputs if source.path]
    changes = Changes(reference, paths[0] if paths else Path())
    run.inputs = [source for source in run.inputs if source.path and changes.touches(source.path)]
    return changes


def _unused_name(path: Path) -> Path:
    """An earlier copy may hold a teacher's own comments by now."""
    labels = ("commented" if number == 1 else f"commented-{number}" for number in count(1))
    names = (path.with_name(f"{path.stem}.{label}.docx") for label in labels)
    return next(name for name in names if not name.exists())


def _write_baseline(run: Run, check: _Check, file: Path) -> None:
    baseline = Baseline.read(file) if file.exists() else Baseline(file)
    recorded = 0
    for source, report in run.each(check):
        if source.path:
            baseline.record(source.path, report.source, report.findings)
            recorded += len(report.findings)
    baseline.write()
    run.note(f"Recorded {counted(recorded, 'finding')} of {counted(run.done, 'file')} in {file}.")


def _report(run: Run, check: _Check, report_format: str) -> list[FileReport]:
    """Print each file's findings as they come, and return them all without their sources."""
    seen = []

    def reports() -> Iterator[FileReport]:
        for _, report in run.each(check):
            seen.append(report._replace(source=""))
            yield report

    for piece in import_module(f"anthe.reports.{report_format}").render(reports()):
        run.echo(piece)
    return seen


def _summary(findings: list[Finding], files: int, known: int) -> str:
    levels = Counter(finding.level for finding in findings)
    summary = f"Checked {counted(files, 'file')}: "
    if levels:
        by_level = ", ".join(f"{levels[level]:,} {level}" for level in Level if levels[level])
        summary += f"{counted(levels.total(), 'finding')} ({by_level})"
    else:
        summary += "no findings"
    summary += f", beside {known:,} in the baseline." if known else "."
    if fixable := sum(f.fixable and f.level is Level.CERTAIN for f in findings):
        summary += f" `anthe fix` can mend {fixable:,}."
    return summary
