"""The command line: a thin layer on `dealerpy.api`, which turns every failure into a message and a status."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

INTERRUPTED = 130


def main() -> int:
    """The program itself. Unlike `execute`, it changes the whole process to suit one short run."""
    # OpenBLAS starts a spinning thread for each core when NumPy loads, and dealing has no use for them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes many objects and almost no garbage.
    gc.set_threshold(200_000)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.unraisablehook = _keep_interrupts
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a label may have letters that the terminal lacks
    status = execute(sys.argv[1:])
    gc.freeze()
    try:
        sys.stdout.flush()
    except OSError:
        # Already reported. Python would otherwise try again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return status


def execute(arguments: Sequence[str]) -> int:
    from dealerpy.cli.arguments import parse

    args = parse(arguments)
    from dealerpy.errors import DealerError, ScriptError

    try:
        module, function = args.handler.split(":")
        status: int | None = getattr(import_module(f"dealerpy.cli.{module}"), function)(args)
        sys.stdout.flush()
    except BrokenPipeError:
        return 0  # the reader has all that it wants
    except KeyboardInterrupt:
        return _fail("dealerpy: interrupted", INTERRUPTED)
    except DealerError as error:
        return _fail(str(error) if isinstance(error, ScriptError) else f"dealerpy: {error}", error.exit_status)
    except OSError as error:
        return _fail(f"dealerpy: {error.filename or 'cannot write the output'}: {error.strerror or error}", 2)
    except MemoryError:
        return _fail("dealerpy: out of memory", 2)
    return status or 0


def _keep_interrupts(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that lands in one of LLVM's callbacks, so send it again."""
    if isinstance(lost.exc_value, KeyboardInterrupt):
        from _thread import interrupt_main
        from threading import Timer

        Timer(0.01, interrupt_main).start()
    else:
        sys.__unraisablehook__(lost)


def _fail(message: str, status: int) -> int:
    with suppress(OSError):
        print(message, file=sys.stderr)
    return status
