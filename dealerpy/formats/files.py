"""Output files that are written whole or not at all."""

import errno
import io
import os
import stat
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, BinaryIO

from dealerpy.errors import DealerError


@contextmanager
def writing(paths: Sequence[str | os.PathLike[str]]) -> Iterator[list[BinaryIO]]:
    """A stream for each path. The files take their places only if the block ends without an exception."""
    outputs = [_Output(os.fspath(path)) for path in paths]
    targets = [output.target for output in outputs]
    with ExitStack() as cleanup:
        streams = []
        for output in outputs:
            cleanup.callback(output.discard)
            streams.append(output.open())
            if output.draft and targets.count(output.target) > 1:
                raise DealerError(f"{output.name}: named as an output file more than once")
        yield streams
        # A full disk may show only now, so no file is replaced until all are safely written.
        for output in outputs:
            output.close()
        for output in outputs:
            output.put_in_place()


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # the reader has had enough, which is no fault of the file
    except OSError as error:
        cause = "its folder does not exist" if error.errno == errno.ENOENT else error.strerror
        raise DealerError(f"{name}: cannot write it: {cause}") from None


class _File(io.FileIO):
    """Errors name the file that the user asked for, whichever writer meets them."""

    shown_as: str

    def write(self, data: Any, /) -> int:
        with _naming(self.shown_as):
            return super().write(data)


class _Output:
    def __init__(self, name: str) -> None:
        self.name = name
        self.target = os.path.realpath(name)
        self.draft: str | None = None
        self._stream: io.BufferedWriter[_File] | None = None

    def open(self) -> BinaryIO:
        with _naming(self.name):
            try:
                mode = os.stat(self.name).st_mode
            except FileNotFoundError:
                mode = None
            # A redirected /dev/stdout looks like a regular file, but it is the shell's to replace.
            if self.name.startswith(("/dev/std", "/dev/fd/")) or not (mode is None or stat.S_ISREG(mode)):
                file = _File(self.name, "a")
            elif mode is not None and not os.access(self.target, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            else:
                self.draft = os.path.join(os.path.dirname(self.target), f".dealerpy-{os.urandom(8).hex()}")
                file = _File(self.draft, "x")
            file.shown_as = self.name
            self._stream = io.BufferedWriter(file)
            if self.draft and mode is not None:
                with suppress(OSError):  # memory sticks have no permissions to keep
                    os.chmod(self.draft, stat.S_IMODE(mode))
            return self._stream

    def close(self) -> None:
        if self._stream:
            with _naming(self.name):
                self._stream.close()

    def put_in_place(self) -> None:
        if self.draft:
            with _naming(self.name):
                os.replace(self.draft, self.target)
            self.draft = None

    def discard(self) -> None:
        if self._stream:
            # Closing underneath the buffer drops what it holds.
            with suppress(OSError):
                self._stream.raw.close()
        if self.draft:
            with suppress(OSError):
                os.remove(self.draft)
