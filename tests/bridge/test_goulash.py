import hashlib
import pickle
from collections import Counter
from decimal import Decimal
from itertools import permutations
from math import comb, factorial, inf, nan, prod

import numpy as np
import pytest
from scipy.stats import chisquare

from dealerpy import cache
from dealerpy.bridge import deal_patterns, shapes
from dealerpy.bridge.goulash import Goulash
from dealerpy.errors import DealerError

# k, mean freakness, a void, and three cards splitting 2-1 when North-South hold 5-5 and 10-0.
KNOWN = [
    (1, 2.982855307, 0.051066, 0.78000, 0.78000),
    (0.75, 3.664284460, 0.099260, 0.72193, 0.72187),
    (0.5, 4.623795332, 0.185356, 0.65577, 0.65556),
    (0.25, 5.994666541, 0.325988, 0.58377, 0.58340),
    (0, 8.042934585, 0.530194, 0.50958, 0.50955),
]


def words(count):
    return np.random.default_rng(1).integers(1 << 64, size=(2, count), dtype=np.uint64)


def near(sample, expected):
    return abs(sample.mean() - expected) < 4 * sample.std() / len(sample) ** 0.5


def images(table):
    return {np.roll(table, turn, axis=0)[:, order].tobytes() for order in permutations(range(4)) for turn in range(4)}


@pytest.mark.parametrize(("k", "mean", "void", "five_five", "ten_none"), KNOWN)
def test_known_values_by_counting(k, mean, void, five_five, ten_none):
    goulash = Goulash.of(k=k)
    odds = goulash.pattern_odds()
    assert goulash.mean_freakness == pytest.approx(mean, abs=5e-10)
    assert sum(shapes.freakness(each) * odds[each] for each in odds) == pytest.approx(mean, abs=1e-9)
    assert sum(odds[each] for each in odds if 0 in each) == pytest.approx(void, abs=5e-7)
    assert goulash.split_odds(3, north=5, south=5)[2, 1] == pytest.approx(five_five, abs=5e-6)
    assert goulash.split_odds(3, north=10)[2, 1] == pytest.approx(ten_none, abs=5e-6)
    assert Goulash.of(freakness=mean).k == pytest.approx(k, abs=1e-9)


@pytest.mark.parametrize(("k", "mean", "void", "five_five", "_"), KNOWN)
def test_known_values_by_dealing(k, mean, void, five_five, _):
    tables = Goulash.of(k=k).tables(*words(200_000))
    assert (tables.sum(axis=1) == 13).all() and (tables.sum(axis=2) == 13).all()
    freakness = np.zeros((14,) * 4, int)
    for shape in shapes.SHAPES:
        freakness[shape] = shapes.freakness(shape)
    for seat in range(4):
        assert near(freakness[tuple(tables[:, seat].T)], mean)
        assert near(tables[:, seat].min(axis=1) == 0, void)
    east = tables[:, 1][(tables[:, 0] == 5) & (tables[:, 2] == 5)]
    assert near((east == 1) | (east == 2), five_five)


def test_every_shape_comes_as_often_as_its_pattern_says():
    goulash = Goulash.of(k=0.1)
    odds, orders = goulash.pattern_odds(), Counter(map(shapes.pattern, shapes.SHAPES))
    seen = Counter(map(tuple, goulash.tables(*words(300_000))[:, 3].tolist()))
    expected = [300_000 * odds[each] / orders[each] for each in map(shapes.pattern, shapes.SHAPES)]
    assert chisquare([seen[shape] for shape in shapes.SHAPES], expected).pvalue > 0.001


def test_the_second_word_reaches_every_table_of_a_group_equally_often():
    goulash, sizes = Goulash.of(k=0), deal_patterns.load().sizes
    for group in np.flatnonzero(sizes < 10)[::100]:
        count = int(sizes[group]) * 96
        first = (int(sizes[:group].sum()) * 2 + 1 << 63) // int(sizes.sum())
        tables = goulash.tables(np.full(count, first, np.uint64), np.arange(count, dtype=np.uint64))
        seen = Counter(table.tobytes() for table in tables)
        for table in tables[::96]:
            pattern = images(table)
            assert {seen[image] for image in pattern} == {96 // len(pattern)}


def test_each_group_knows_how_many_deals_its_patterns_have():
    patterns = deal_patterns.load()
    deals, last_rows = patterns.deals(), patterns.sizes.cumsum() - 1
    for group in range(0, len(deals), 40):
        table = deal_patterns.LENGTHS[patterns.tables[last_rows[group]]]
        per_table = factorial(13) ** 4 // prod(map(factorial, table.ravel().tolist()))
        assert deals[group] == len(images(table)) * per_table


@pytest.mark.parametrize("k", [0, 0.37, 1])
def test_rounding_in_the_draw_is_slight_and_shuts_out_no_pattern(k):
    patterns = deal_patterns.load()
    sizes = patterns.sizes.tolist()
    weights = [size * deals ** Decimal(k) for size, deals in zip(sizes, patterns.deals(), strict=True)]
    total = sum(weights)
    widths = np.diff(Goulash.of(k=k)._limits, prepend=0).tolist()
    assert min(widths) > 0 and sum(widths) == 2**62
    errors = [Decimal(width) / 2**62 - weight / total for width, weight in zip(widths, weights, strict=True)]
    assert sum(map(abs, errors)) < 2**-40


def test_the_draw_is_the_same_to_the_last_bit_on_every_machine():
    limits = Goulash.of(freakness=5)._limits.astype("<i8")
    assert hashlib.sha256(limits.tobytes()).hexdigest()[:16] == "18351a19d8c0c6ab"


def test_extreme_words_and_none_at_all():
    ends = np.array([0, 2**64 - 1], np.uint64)
    assert (Goulash.of(k=1).tables(ends, ends).sum(axis=1) == 13).all()
    assert Goulash.of(k=1).tables(*words(0)).shape == (0, 4, 4)


def test_k_of_one_gives_the_ordinary_odds():
    goulash = Goulash.of(k=1)
    hands = Counter()
    for shape in shapes.SHAPES:
        hands[shapes.pattern(shape)] += shapes.hands_with(shape) / comb(52, 13)
    assert goulash.pattern_odds() == pytest.approx(hands, rel=1e-9, abs=0)
    for missing in range(14):
        splits = Counter()
        for east in range(missing + 1):
            west = missing - east
            splits[max(east, west), min(east, west)] += comb(13, east) * comb(13, west) / comb(26, missing)
        assert goulash.split_odds(missing) == pytest.approx(splits, rel=1e-9, abs=0)


def test_any_mean_in_range_is_met_by_a_k_that_can_be_quoted():
    for mean in [2.98285531, *np.linspace(2.9829, 8.0429, 40), 8.04293458]:
        goulash = Goulash.of(freakness=mean)
        assert goulash.mean_freakness == pytest.approx(mean, abs=1e-9)
        assert float(f"{goulash.k:.10f}") == goulash.k


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *(({"k": k}, "from 0 .* to 1 ") for k in (-0.1, 1.01, nan, inf)),
        *(({"freakness": mean}, "from 2.9829 .* to 8.0429 ") for mean in (2.98, 8.05, nan, -inf)),
        ({}, "either"),
        ({"k": 0.5, "freakness": 5}, "not both"),
    ],
)
def test_refusals_give_the_range(arguments, cause):
    with pytest.raises(DealerError, match=cause):
        Goulash.of(**arguments)


@pytest.mark.parametrize("arguments", [(14,), (-1,), (3, 5, 4), (3, 11), (3, None, -1)])
def test_impossible_splits_are_refused(arguments):
    with pytest.raises(DealerError, match="missing"):
        Goulash.of(k=0.5).split_odds(*arguments)


def test_a_goulash_travels_to_another_process_as_its_k():
    goulash = Goulash.of(freakness=6)
    message = pickle.dumps(goulash)
    assert len(message) < 200
    assert (pickle.loads(message).tables(*words(99)) == goulash.tables(*words(99))).all()


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Loads as a new process would, from a cache of its own; says whether it had to build."""
    whole, builds = deal_patterns.load(), []
    monkeypatch.setattr(cache, "_root", lambda: tmp_path / "cache")
    monkeypatch.setattr(deal_patterns, "build", lambda: builds.append(1) or whole)

    def load():
        builds.clear()
        assert all(map(np.array_equal, deal_patterns.load.__wrapped__(), whole))
        return "built" if builds else "read"

    return load


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:6],
        lambda data: data[:-8],
        lambda data: data + bytes(8),
        lambda data: bytes(4),
        lambda data: bytes(len(data)),
        lambda data: data[:99_999] + bytes([data[99_999] ^ 1]) + data[100_000:],
    ],
)
def test_a_damaged_cache_is_rebuilt(load, tmp_path, damage):
    assert (load(), load()) == ("built", "read")
    (path,) = tmp_path.glob("cache/*/*")
    path.write_bytes(damage(path.read_bytes()))
    assert (load(), load()) == ("built", "read")


def test_no_cache_is_needed(load, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert (load(), load()) == ("built", "built")
