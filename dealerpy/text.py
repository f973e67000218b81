"""Users' files as text, however they were saved."""

import re

from dealerpy.errors import DealerError, Source


def decode(data: bytes, name: str) -> Source:
    """Read UTF-8, UTF-16 or Windows-1252, with any line ends."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if match is None:
        raise DealerError(f"{name}: not a text file in UTF-8, UTF-16 or Windows-1252")
    return Source(name, re.sub(r"\r+\n?", "\n", str(match)))
