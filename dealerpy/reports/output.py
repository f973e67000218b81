"""Carries out a run: its actions, its files and its trailer, each to the stream where it belongs."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import BinaryIO, NamedTuple

from dealerpy.errors import DealerError, NoDealsError
from dealerpy.formats import registry
from dealerpy.language import nodes
from dealerpy.reports.board_files import BoardFiles, Presentation
from dealerpy.reports.printing import PRINTS, PRINTS_DEALS, Printer
from dealerpy.reports.run import Run
from dealerpy.reports.statistics import Frequency


class Destination(NamedTuple):
    out: BinaryIO | None = None  # for the script's actions; None leaves them out
    aside: BinaryIO | None = None  # for notes, and for all other text when `out` carries a file format
    format: str | None = None  # for `out` if there are no files, else for files whose ending says nothing
    files: Sequence[str | os.PathLike[str]] = ()
    csv: str | None = None  # where `csvrpt` appends; after `w:`, what it replaces
    trailer: bool = True
    quiet: bool = False  # leave out `printpbn`
    presentation: Presentation = Presentation()


class Output:
    def __init__(self, run: Run, destination: Destination) -> None:
        self.run, self.to = run, destination
        self._piped = destination.format if not destination.files else None
        self._formats = [self._format_of(path) for path in destination.files]
        self._actions = [action for action in run.actions if destination.out and self._is_wanted(action)]
        pbn = any(isinstance(action, nodes.PrintDeal) and action.layout == "pbn" for action in self._actions)
        self._summary = destination.aside if self._piped or pbn else destination.out
        self._text = destination.aside if self._piped else destination.out

    @property
    def prints_deals(self) -> bool:
        return bool(self._piped or self._actions)

    def write(self, watch: Callable[[Run], object] | None = None, on_end: Callable[[], object] = tuple) -> None:
        """If the run is interrupted or comes out short, the summary is still written, but no file."""
        with self._open() as streams:
            csv = streams[-1] if self.to.csv else None
            targets = list(zip(self._formats, streams, strict=False))
            targets += [(self._piped, self.to.out)] if self._piped and self.to.out else []
            files = BoardFiles(self.run, targets, self.to.presentation)
            printer = self._printer(csv)
            if self.run.notice and self._summary:
                self._summary.write(f"{self.run.notice}\n".encode())
            try:
                self._deal(files if targets or printer else None, printer, watch)
            except KeyboardInterrupt:
                on_end()
                self._summarize(printer)
                raise
            on_end()
            if self._piped or not self.run.is_short:
                files.finish()
            self._summarize(printer)
            if files.vulnerability_lost:
                self._note(
                    "a dealing machine's boards have their vulnerability printed on them, so the files follow the cycle"
                )
            self.run.raise_if_given_up()
            self._check_count(bool(targets))

    def _open(self) -> AbstractContextManager[list[BinaryIO]]:
        paths = [*self.to.files, *([self.to.csv.removeprefix("w:")] if self.to.csv else [])]
        if not paths:
            return nullcontext([])
        for path in filter(os.path.isfile, paths):
            if any(os.path.isfile(source) and os.path.samefile(source, path) for source in self.run.files_read):
                raise DealerError(f"{os.fspath(path)}: this run reads that file, so it will not write over it")
        from dealerpy.formats.files import writing

        return writing(paths)

    def _format_of(self, path: str | os.PathLike[str]) -> str:
        if self.to.format and len(self.to.files) > 1:
            with suppress(DealerError):
                return registry.format_of(path)
        return self.to.format or registry.format_of(path)

    def _is_wanted(self, action: nodes.Action) -> bool:
        if isinstance(action, PRINTS_DEALS) and (self._piped or self.to.files):
            return False
        quieted = self.to.quiet and isinstance(action, nodes.PrintDeal) and action.layout == "pbn"
        return isinstance(action, PRINTS) and not quieted

    def _printer(self, csv: BinaryIO | None) -> Printer | None:
        if csv and self.to.csv and not self.to.csv.startswith("w:") and os.path.isfile(self.to.csv):
            from shutil import copyfileobj

            # The file is replaced as a whole, so appending starts from a copy.
            with open(self.to.csv, "rb") as earlier:
                copyfileobj(earlier, csv)
        if not self._actions or not self._text:
            return None
        run = self.run
        event = f"Hand simulated by dealer with file {run.program.name.replace('<stdin>', '(null)')}"
        event += "" if run.notice else f", seed {run.seed}"
        description = "; ".join(filter(None, [run.program.title, run.notice]))
        return Printer(run.printing, run.evaluator, self._actions, self._text, csv, event, description)

    def _deal(self, files: BoardFiles | None, printer: Printer | None, watch: Callable[[Run], object] | None) -> None:
        for boards in self.run.batches() if files else self.run.unlabelled():
            if files and len(boards):
                shown = files.add(boards)
                if printer:
                    printer.add(boards, shown)
                if self.to.out:
                    self.to.out.flush()
            if watch:
                watch(self.run)

    def _summarize(self, printer: Printer | None) -> None:
        run, results = self.run, self.run.results()
        if not self._summary:
            return
        if self.to.out:
            self.to.out.flush()
        for place, action in enumerate(run.actions):
            if place in results:
                self._summary.write(str(results[place]).encode(errors="replace"))
            elif printer and isinstance(action, nodes.PrintHands) and action in self._actions:
                self._summary.writelines(printer.hands(action))
        if self.to.trailer:
            lines = [
                *filter(None, [run.program.title]),
                f"Generated {run.generated} hands",
                f"Produced {run.produced} hands",
                f"Initial random seed {run.seed}",
                f"Time needed {run.seconds:8.3f} sec\n",
            ]
            self._summary.write("\n".join(lines).encode(errors="replace"))
        self._summary.flush()
        for table in results.values():
            if isinstance(table, Frequency) and table.all_outside:
                self._note(f"every value of frequency {table.label or ''!r} falls outside its range")

    def _check_count(self, board_files: bool) -> None:
        run = self.run
        unwritten = "; no file was written" if self.to.files else ""
        if board_files and not run.produced and not run.is_short:
            raise NoDealsError(f"no deal matches{unwritten}")
        if run.is_short and (board_files or any(isinstance(action, PRINTS) for action in run.actions)):
            message = (
                f"the generate limit allowed only {run.produced} of {run.limits.produce} deals; raise or remove it"
            )
            if board_files:
                raise NoDealsError(message + unwritten)
            self._note(message)

    def _note(self, text: str) -> None:
        if self.to.aside:
            self.to.aside.write(f"dealerpy: {text}\n".encode(errors="replace"))
            self.to.aside.flush()
