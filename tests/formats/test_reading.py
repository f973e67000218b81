import re
import subprocess

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealerpy.bridge.boards import UNSOLVED
from dealerpy.bridge.cards import PACK
from dealerpy.errors import DealerError
from dealerpy.formats.reading import MOST_BYTES
from tests import outside
from tests.formats.sets import DEAL, analysed, deals, marks, read, shuffled, written

LIN_HANDS = "ST9876H876D987CJ6,S5432H54D632C5432,SHAKQ32DKJ54CT987"
# The first deal of Pavlicek's library.
ZRD_RECORD = bytes.fromhex("72527a0ae17ae4f952e041fc7c 494949492b2a39396767")


@pytest.mark.parametrize("format", ["pbn", "lin", "dup", "bri", "dge"])
def test_the_samples_hold_the_same_deals(format):
    listed = re.findall(r'\[Deal "(.*)"\]', outside.shared("samples/test.pbn").read_text())
    boards = read(outside.shared(f"samples/test.{format}"))
    assert deals(boards) == listed
    assert boards.numbers.tolist() == list(range(1, 17))
    if format in ("pbn", "lin"):
        assert marks(boards) == marks(shuffled(16))


def test_zrd_with_a_separator_and_an_unsolved_deal(tmp_path):
    separator = b"\0\0\0\x10" + b"a title".ljust(19)
    boards = read(tmp_path / "a.zrd", separator + ZRD_RECORD + ZRD_RECORD[:13] + bytes(10))
    assert deals(boards) == ["N:J873.J42.Q65.KT2 AT652.A976.AJ82. Q4.85.KT9.A87643 K9.KQT3.743.QJ95"] * 2
    assert boards.tricks[0].tolist() == [[4, 2, 3, 6, 4], [9, 10, 9, 7, 9], [4, 2, 3, 6, 4], [9, 11, 9, 7, 9]]
    assert (boards.tricks[1] == UNSOLVED).all()


def test_zrd_errors_count_boards_across_batches(tmp_path):
    with pytest.raises(DealerError, match="board 20001: North has 0 cards"):
        read(tmp_path / "a.zrd", ZRD_RECORD * 20000 + b"\xff" * 23)


@pytest.mark.parametrize("action", ["printoneline(hcp(north))", "printpbn"])
def test_classic_dealers_output(tmp_path, action):
    def classic(action):
        script = f'produce 5\naction {action}, average "hcp" hcp(south), frequency (hcp(east), 8, 12)\n'
        command = [outside.program("dealer"), "-s", "1"]
        return subprocess.run(command, input=script, capture_output=True, text=True, check=True).stdout

    boards = read(tmp_path / ("a.pbn" if action == "printpbn" else "a.out"), classic(action))
    lines = [line for line in classic("printoneline").splitlines() if line.startswith("n ")]
    assert len(lines) == 5
    assert written("oneline", boards).decode().splitlines() == lines


@pytest.mark.parametrize(
    "text",
    [
        f'[Board "9"]\n[Dealer "E"]\n[Vulnerable "Both"]\n[Deal "{DEAL}"]\n[Contract "?"]',
        f'[board "9"] [DEALER "east"] [Vulnerable "all"] [ Deal  "{DEAL.lower().replace("t", "10")}" ]',
        f'[Board "9"]\n\n[Dealer "E"]\n\n[Vulnerable "All"]\n\n[Deal "{DEAL[:-16]}-"]\n\n',
        f"[Board “9”]\n[Dealer\xa0“E”]\n[Vulnerable “All”]\n[Deal “{DEAL}”]\n",
        f'[Event "a "b" {{"]\n\n{{\n\n[Deal "x"]}}\n; [Board "1"]\n[Deal "{DEAL}"]\n[Board "9"]\n'
        '[Dealer "E"]\n[Vulnerable "All"]\n\n[Board "#"]\n[Deal "#"]\n\n[Board "9"]\n[Result "7"]\n',
    ],
)
def test_loosely_written_pbn(tmp_path, text):
    boards = read(tmp_path / "a.pbn", text)
    assert (deals(boards), marks(boards)) == ([DEAL], [[9, 1, 3]])


@pytest.mark.parametrize(
    "text",
    [
        f"qx|o9|md|4{LIN_HANDS}|sv|b|pg||\nqx|c9|md|4{LIN_HANDS},|sv|b|pg||",
        f"pn|a,b,c,d|st||md|4{LIN_HANDS.replace('AKQ32', '23QKA')},|rh||ah|Board 9|sv|b|mb|p|an|md|pc|S2|",
        f"A title\nQX|o1,x|ah|Board 9|sv|B|nt|two\nlines|MD|4{LIN_HANDS.lower().replace(',sh', ', h')}|ah|Quiz|",
    ],
)
def test_loosely_written_lin(tmp_path, text):
    boards = read(tmp_path / "a.lin", text)
    assert (deals(boards), marks(boards)) == ([DEAL], [[9, 1, 3]])


@pytest.mark.parametrize("format", ["pbn", "lin", "oneline"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r", "\r\r\n"])
def test_files_as_editors_save_them(tmp_path, format, encoding, line_end):
    boards = shuffled(3)
    text = written(format, boards, notice="Cafe").decode().replace("Cafe", "Café")
    data = re.sub("\r?\n", line_end, text).encode(encoding)
    assert deals(read(tmp_path / f"a.{format}", data)) == deals(boards)


def test_what_a_file_does_not_state_is_left_out_or_follows_the_cycle(tmp_path):
    bare = f'[Deal "{DEAL}"]\n'
    boards = read(tmp_path / "a.pbn", bare * 2)
    assert (len(boards), boards.numbers, boards.dealers, boards.vulnerabilities) == (2, None, None, None)
    boards = read(tmp_path / "a.pbn", '[Board "6"][Dealer "N"][Vulnerable "-"]' + bare * 2)
    assert marks(boards) == [[6, 0, 0], [7, 2, 3]]


def test_dup_with_hidden_cards_and_a_later_first_board(tmp_path):
    data = bytearray(written("dup", shuffled(2)))
    data[78:151] = b" " * 68 + b"YN17 "
    boards = read(tmp_path / "a.dup", bytes(data) + b"\x1a")
    assert (deals(boards), boards.numbers.tolist()) == (deals(shuffled(2)), [17, 18])


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.pbn", f'[Board "7"]\n[Deal "{DEAL[:-1]}"]', "a.pbn:2:61: error: board 7: West has 12 cards"),
        ("a.pbn", f'[Deal "{DEAL.replace("J6", "J7")}"]', "board 1: North and South each have the C7"),
        ("a.pbn", f'[Deal "{DEAL.replace("J6", "Jx")}"]', "in South's hand, 'X' is not a rank"),
        ("a.pbn", f'[Deal "{DEAL[:35]} - -"]', "no cards for South, West"),
        ("a.pbn", f'[Deal "{DEAL}"]\n\n[Deal "{DEAL[:30]}', "a.pbn:3:1: error: board 2: a tag must"),
        ("a.pbn", f'[Deal "{DEAL}"]\n\n[Board "2"]', "board 2: no cards are given"),
        ("a.pbn", f'[Dealer "Q"][Deal "{DEAL}"]', "'Q' is not a dealer"),
        ("a.pbn", f'{{ note\n[Deal "{DEAL}"]', "no closing }"),
        ("a.lin", f"qx|o3|md|1{LIN_HANDS[:-1]}|", "a.lin:1:47: error: board 3: North has 12 cards"),
        ("a.lin", f"md|1{LIN_HANDS}|sv|x|", "'x' is not a vulnerability"),
        ("a.txt", "\nn AKQ.J.T e", "a.txt:2:3: error: board 1: North's hand needs four suits"),
        ("a.txt", f'[Deal "{DEAL}"]', "end its name in .pbn"),
        ("a.bri", b"99" * 64, "a.bri: board 1: '99' is not a card number"),
        ("a.dge", bytes(128), "a.dge: board 1: North's hand lacks"),
        ("a.dup", b"01" * 50, "board 1: the file ends after 100"),
        ("a.zrd", ZRD_RECORD + b"\1", "board 2: the file ends after 1 "),
        ("a.zrd", ZRD_RECORD[:-1] + b"\xe0", "board 1: South is said to take 14 tricks"),
        ("a.pbn", "% PBN 2.1\n", "no deals found"),
        ("a.zrd", "", "no deals found"),
        ("a.lin", None, "cannot read it"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_errors_say_where_and_why(tmp_path, name, data, message):
    with pytest.raises(DealerError, match=re.escape(message)):
        read(tmp_path / name, data)


def test_an_oversized_file_is_refused(tmp_path):
    with open(tmp_path / "a.pbn", "wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(DealerError, match="limit of 128 MB"):
        read(tmp_path / "a.pbn")


@pytest.mark.parametrize("format", ["pbn", "lin", "txt"])
@pytest.mark.parametrize("piece", ['[a "', "{", " ", "\n", "ah|1 ", "1.", "n ", "A"])
def test_long_repetitions_are_not_quadratic(tmp_path, format, piece):
    with pytest.raises(DealerError):
        read(tmp_path / f"a.{format}", piece * 100_000)


@pytest.mark.parametrize("format", ["pbn", "lin", "dup", "bri", "dge", "zrd", "oneline"])
@settings(max_examples=60)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), st.binary(max_size=3)), max_size=3))
def test_damaged_files_give_whole_deals_or_an_error(tmp_path, format, edits):
    data = bytearray(ZRD_RECORD * 3 if format == "zrd" else written(format, analysed(shuffled(3))))
    for where, length, replacement in edits:
        start = int(where * len(data))
        data[start : start + length] = replacement
    try:
        boards = read(tmp_path / f"a.{format}", bytes(data))
    except DealerError as error:
        assert f"a.{format}" in str(error)
    else:
        assert (np.bitwise_count(boards.hands) == 13).all()
        assert (np.bitwise_or.reduce(boards.hands, axis=1) == PACK).all()
