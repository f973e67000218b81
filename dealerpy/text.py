"""Users' files as text, however they were saved."""

import re

from dealerpy.errors import DealerError, Source

# In order of trust: nearly any bytes are valid Windows-1252, but only UTF-8 is valid UTF-8.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes, name: str) -> Source:
    """Read UTF-8, UTF-16 or Windows-1252, with any line ends."""
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1)
    match = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if match is None:
        raise DealerError(f"{name}: not a text file in UTF-8, UTF-16 or Windows-1252")
    return typed(str(match), name)


def typed(text: str, name: str) -> Source:
    """Text that needs no decoding, with any line ends."""
    return Source(name, re.sub(r"\r+\n?", "\n", text) if "\r" in text else text)
