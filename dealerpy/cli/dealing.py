"""The commands that deal: a script, `goulash` and `mix`."""

import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from dealerpy import api
from dealerpy.cli import common
from dealerpy.errors import DealerError

if TYPE_CHECKING:
    from dealerpy.reports.run import Run


def script(args: Namespace) -> None:
    if args.script is None and sys.stdin and sys.stdin.isatty():
        if args.input:
            return _deal(args, api.compile(""))
        print(
            "dealerpy: reading a script from the keyboard; Ctrl-D ends it, and --help has more",
            file=sys.stderr,
        )
    return _deal(args, common.load(args, args.script))


def goulash(args: Namespace) -> None:
    if args.odds:
        from dealerpy.cli.odds import goulash_odds

        return goulash_odds(args)
    return _deal(args, api.goulash(args.k, args.freakness))


def mix(args: Namespace) -> None:
    parts = [(common.load(args, path), count) for path, count in args.parts]
    _carry_out(args, api.mix(parts, args.title, **common.options(args)))


def _deal(args: Namespace, script: api.Script) -> None:
    script = script if args.title is None else script.titled(args.title)
    _carry_out(args, script.run(args.produce, bool(args.format or args.output), **common.options(args)))


def _carry_out(args: Namespace, run: "Run") -> None:
    from dealerpy.reports.board_files import Presentation
    from dealerpy.reports.output import Destination, Output

    if args.json and args.format and not args.output:
        raise DealerError("--json reports the statistics; send the boards to a file with -o, or use -f json alone")
    if args.dd and not (args.format or args.output):
        raise DealerError("--dd adds to a file of boards; choose one with -o or -f")
    destination = Destination(
        None if args.json else sys.stdout.buffer,
        sys.stderr.buffer,
        args.format,
        args.output,
        getattr(args, "csv", None),
        args.trailer,
        getattr(args, "quiet", False),
        Presentation(args.rotate, args.swap, args.dd),
    )
    output = Output(run, destination)
    progress = common.Progress(args.meter, output.prints_deals)

    def on_end() -> None:
        progress.close()
        if args.json:
            names = ("generated", "produced", "seed", "seconds", "notice", "statistics")
            common.print_json({name: getattr(run, name) for name in names})

    try:
        output.write(progress, on_end)
    finally:
        progress.close()
