"""`anthe fix`"""

import sys
from codecs import BOM_UTF8
from functools import partial
from typing import Unpack

import click

from anthe.checker import Checker
from anthe.cli.inputs import Input
from anthe.cli.options import InputOptions, input_options, level_option
from anthe.cli.questions import Interview
from anthe.cli.run import Run
from anthe.content import FixedContent, decode, fix_content
from anthe.errors import AntheError
from anthe.files.storage import replace_file
from anthe.finding import Finding, Level
from anthe.lines import BYTE_ORDER_MARK
from anthe.reports.diff import for_terminal, unified_diff
from anthe.reports.wording import counted


@click.command(short_help="Mend article errors in place.")
@level_option(Level.CERTAIN)
@click.option("--diff", is_flag=True, help="Write nothing; print the changes as a patch.")
@click.option("-i", "--interactive", is_flag=True, help="Ask before each change.")
@input_options
def command(
    level: Level | None, diff: bool, interactive: bool, **options: Unpack[InputOptions]
) -> None:
    """Mend the article errors of files and folders in place. `-` filters standard input.

    Only articles and the capital beside them change. A Word file gets tracked changes.
    Exits with 0, or with 2 on an error.
    """
    with Run(options) as run:
        if not interactive:
            _fix_all(run, level, diff=diff)
        elif diff or run.reads_standard_input:
            raise click.UsageError("--interactive needs named files, and goes without --diff.")
        else:
            _ask_about_all(run, level)
        run.exit()


def _fix_all(run: Run, level: Level | None, *, diff: bool) -> None:
    applied = changed = 0
    left: list[Finding] = []
    for source, fixed in run.each(partial(_fix, level=level, write=not diff)):
        if diff:
            _print_diff(run, source, fixed)
        elif not source.path:
            run.echo(fixed.data)
        elif fixed.applied:
            tracked = ", as tracked changes" if source.input_format == "docx" else ""
            run.note(f"{source.name}: {len(fixed.applied):,} fixed{tracked}")
        applied += len(fixed.applied)
        changed += bool(fixed.applied)
        left += fixed.left
    outcome = f"{'would fix' if diff else 'fixed'} {counted(applied, 'finding')} in {changed:,}"
    run.note(f"Checked {counted(run.done, 'file')}: {outcome if applied else 'nothing fixed'}.")
    _mention_left(run, left)


def _fix(
    checker: Checker, source: Input, data: bytes, *, level: Level | None, write: bool
) -> FixedContent:
    _require_known_format(source, data)
    fixed = fix_content(checker, data, source.input_format, level=level, read=source.read)
    if write and source.path and fixed.data != data:
        replace_file(source.path, data, fixed.data)
    return fixed


def _require_known_format(source: Input, data: bytes) -> None:
    """It may be a program, which must not be edited as prose."""
    if not source.known_format:
        decode(data)  # a PDF or a binary file has a better cause to name
        raise AntheError("unknown kind of file; if it is prose, name its --input-format")


def _print_diff(run: Run, source: Input, fixed: FixedContent) -> None:
    mark = BYTE_ORDER_MARK if fixed.data.startswith(BOM_UTF8) else ""
    lines = list(unified_diff(source.name, mark + fixed.before, mark + fixed.after))
    if lines:
        run.echo(
            "".join(map(for_terminal, lines)) if sys.stdout.isatty() else "".join(lines).encode()
        )


def _ask_about_all(run: Run, level: Level | None) -> None:
    interview = Interview(run, level)

    def review(checker: Checker, source: Input, data: bytes) -> None:
        _require_known_format(source, data)
        interview.review(checker, source, data)

    try:
        for _ in run.each(review):
            if interview.has_quit:
                break
    finally:
        run.note(f"Fixed {counted(interview.accepted, 'finding')}; skipped {interview.skipped:,}.")
    _mention_left(run, interview.unasked)


def _mention_left(run: Run, left: list[Finding]) -> None:
    if not left:
        return
    doubtful = sum(finding.fixable for finding in left)
    kinds = {
        counted(doubtful, "less certain finding"): doubtful,
        f"{counted(len(left) - doubtful, 'finding')} to ask about first": len(left) - doubtful,
    }
    level = Level.POSSIBLE if any(f.level is Level.POSSIBLE for f in left) else Level.LIKELY
    review = "run `anthe check" if run.reads_standard_input else "run again with `--interactive"
    listed = " and ".join(kind for kind, number in kinds.items() if number)
    run.note(f"Left {listed}. To review, {review} --level {level}`.")
