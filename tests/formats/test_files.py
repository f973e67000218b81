import os
import stat

import pytest

from dealerpy.errors import DealerError
from dealerpy.formats.files import writing


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.pbn"
    path.write_bytes(b"old")
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_files_appear_at_the_end(tmp_path, old):
    with writing([old, tmp_path / "new.lin"]) as streams:
        for stream in streams:
            stream.write(b"new")
            stream.flush()
        assert old.read_bytes() == b"old"
    assert contents(tmp_path) == {"old.pbn": b"new", "new.lin": b"new"}


@pytest.mark.parametrize("failure", [KeyboardInterrupt, DealerError])
def test_a_failed_run_changes_nothing(tmp_path, old, failure):
    with pytest.raises(failure), writing([old, tmp_path / "new.lin"]) as streams:
        streams[0].write(bytes(100_000))
        raise failure
    assert contents(tmp_path) == {"old.pbn": b"old"}


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("size", [1, 100_000])
def test_a_full_disk_is_named_and_spares_the_other_files(tmp_path, old, size):
    with pytest.raises(DealerError, match="/dev/full: cannot write"), writing([old, "/dev/full"]) as streams:
        for stream in streams:
            stream.write(bytes(size))
    assert contents(tmp_path) == {"old.pbn": b"old"}


@pytest.mark.parametrize(
    ("name", "message"),
    [("missing/a.pbn", "folder does not exist"), (".", "cannot write it"), ("old.pbn", "more than once")],
)
def test_bad_paths_are_refused_before_any_work(tmp_path, old, name, message):
    with pytest.raises(DealerError, match=message), writing([old, tmp_path / name]):
        pytest.fail("the block ran")
    assert contents(tmp_path) == {"old.pbn": b"old"}


def test_links_and_permissions_are_kept(tmp_path, old):
    old.chmod(0o640)
    link = tmp_path / "link.pbn"
    link.symlink_to(old)
    with writing([link]) as (stream,):
        stream.write(b"new")
    assert link.is_symlink()
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", 0o640)


def test_a_pipe_is_written_directly(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with writing([pipe]) as (stream,):
            stream.write(b"new")
        assert reader.read() == b"new"
    assert pipe.is_fifo()
