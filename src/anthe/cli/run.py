"""One pass of `check` or `fix` over its documents, in which a bad one spoils no other."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import click

from anthe.checker import Checker
from anthe.cli.inputs import Input, InputFinder
from anthe.cli.messages import EXIT_ERROR, note, report_error
from anthe.cli.options import InputOptions
from anthe.cli.progress import ProgressBar, WatchedPredictor
from anthe.errors import AntheError
from anthe.reports.wording import counted

_Result = TypeVar("_Result")
_LONG_RUN = 30_000  # bytes: about two seconds of work


class Run:
    def __init__(self, options: InputOptions) -> None:
        self._options = options
        self._bar = ProgressBar(0, wanted=False)
        self._failures = 0
        self.done = 0
        self.inputs = InputFinder(options, self._fail).find()

    @property
    def reads_standard_input(self) -> bool:
        return any(source.path is None for source in self.inputs)

    def each(
        self, work: Callable[[Checker, Input, bytes], _Result]
    ) -> Iterator[tuple[Input, _Result]]:
        """What `work` makes of each document. One that fails gets a line and is passed over."""
        if not self.inputs:
            return
        total = sum(source.size() for source in self.inputs)
        self._bar = ProgressBar(total, wanted=total > _LONG_RUN and not self._options["quiet"])
        checker = self._checker()
        for source in self.inputs:
            with self._bar.file(source.size()):
                try:
                    self._bar.advance(0)
                    result = work(checker.with_settings(source.settings), source, source.data())
                except BrokenPipeError:
                    raise
                except (AntheError, OSError) as error:
                    self._fail(error, source.name)
                    continue
                except Exception as error:
                    self._fail(
                        AntheError(f"a bug in anthe, please report it: {error!r}"), source.name
                    )
                    continue
            self.done += 1
            yield source, result
        self._bar.hide()

    def __enter__(self) -> "Run":
        return self

    def __exit__(self, *exception: object) -> None:
        self._bar.hide()

    def echo(self, output: str | bytes) -> None:
        self._bar.hide()
        click.echo(output, nl=False)

    def note(self, message: str) -> None:
        if not self._options["quiet"]:
            self._bar.hide()
            note(message)

    def exit(self, code: int = 0) -> None:
        if self._failures:
            self.note(f"{counted(self._failures, 'file')} could not be done.")
        click.get_current_context().exit(EXIT_ERROR if self._failures else code)

    def _checker(self) -> Checker:
        """The engine loads now, so that a bad one is a single error and no file's fault."""
        from anthe.checks.choice import needs_engine

        checker = Checker(self._options["engine"], cache=self._options["cache"])
        if not any(needs_engine(source.settings) for source in self.inputs):
            return checker
        predictor = checker.predictor
        return Checker(WatchedPredictor(predictor, self._bar) if self._bar.visible else predictor)

    def _fail(self, error: AntheError | OSError, name: str | None = None) -> None:
        self._bar.hide()
        self._failures += 1
        report_error(error, name)
