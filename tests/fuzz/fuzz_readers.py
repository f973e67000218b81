"""Any file must give whole deals or a DealerError. Needs `pip install atheris`.

python tests/fuzz/fuzz_readers.py -max_total_time=120
"""

import io
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import atheris
import numpy as np

with atheris.instrument_imports(include=["dealerpy"]):
    from dealerpy.bridge.boards import Boards
    from dealerpy.bridge.cards import PACK
    from dealerpy.errors import DealerError
    from dealerpy.formats import registry
    from dealerpy.formats.heading import Heading

    READERS = [import_module(f"dealerpy.formats.{format}").read for format in registry.READABLE]


def read_one(data: bytes) -> None:
    """The first byte picks the format."""
    if not data:
        return
    try:
        for boards in READERS[data[0] % len(READERS)](io.BytesIO(data[1:]), "fuzz"):
            assert (np.bitwise_count(boards.hands) == 13).all()
            assert (np.bitwise_or.reduce(boards.hands, axis=1) == PACK).all()
            assert boards.numbers is None or (boards.numbers > 0).all()
    except DealerError as error:
        assert str(error).startswith("fuzz")


def write_sound_files(folder: Path) -> None:
    """Starting points, since random bytes would never amount to a deal."""
    hands = np.array([[0x1111_1111_1111_1111 << seat & PACK for seat in range(4)]] * 2)
    for seat in (1, 2, 3):  # North would hold all four aces on top of twelve cards
        hands[:, [0, seat]] ^= 1 << (16 * seat + 12)
    boards = Boards(hands, np.array([1, 2]), np.array([0, 1]), np.array([0, 1]))
    for pick, format in enumerate(registry.READABLE):
        with open(folder / format, "wb") as out:
            out.write(bytes([pick]))
            if format == "zrd":
                out.write(b"\xe4" * 13 + b"\x76" * 10)
            else:
                writer = registry.writer(format, out, Heading(title="Fuzz"))
                writer.add(boards)
                writer.finish()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        write_sound_files(Path(corpus))
        atheris.Setup([*sys.argv, corpus], read_one)
        atheris.Fuzz()
