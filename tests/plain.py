"""A slow, plain model of the language, which shares no code with the product.

An expression is a nested tuple. A deal is four hands, each a list of four strings such as "AQ5".
"""

from itertools import combinations, permutations

from hypothesis import strategies as st

SEATS = ("north", "east", "south", "west")
SUITS = ("spades", "hearts", "diamonds", "clubs")
RANKS = "AKQJT98765432"
PACK = [(suit, rank) for suit in range(4) for rank in RANKS]
POINTS = {
    "hcp": (4, 3, 2, 1),
    "controls": (2, 1),
    "aces": (1,),
    "queens": (0, 0, 1),
    "tens": (0, 0, 0, 0, 1),
    "top3": (1, 1, 1),
    "top5": (1, 1, 1, 1, 1),
    "c13": (6, 4, 2, 1),
}
IMP_LIMITS = "10 40 80 120 160 210 260 310 360 420 490 590 740 890 1090 1290 1490 1740 1990 2240 2490 2990 3490 3990"


def deal_of(cards):
    """From 52 cards, thirteen to each seat in turn."""
    hands = [set(cards[13 * seat : 13 * seat + 13]) for seat in range(4)]
    return [["".join(rank for rank in RANKS if (suit, rank) in hand) for suit in range(4)] for hand in hands]


def masks(deal):
    return [sum(1 << 16 * suit + 12 - RANKS.index(r) for suit in range(4) for r in hand[suit]) for hand in deal]


def unmasked(hands):
    return [
        ["".join(r for i, r in enumerate(RANKS) if hand >> 16 * suit + 12 - i & 1) for suit in range(4)]
        for hand in map(int, hands)
    ]


def predeal(deal, but=()):
    """A statement that predeals all the cards but those."""
    hands = (
        ", ".join("SHDC"[suit] + "".join(r for r in hand[suit] if (suit, r) not in but) for suit in range(4))
        for hand in deal
    )
    return "predeal " + " ".join(f"{seat} {hand}" for seat, hand in zip(SEATS, hands, strict=True)) + "\n"


def layouts(deal, free):
    """Every deal that differs from this one only in where the `free` cards lie."""

    def share(cards, seat):
        if seat == 4:
            yield []
            return
        kept = [(suit, rank) for suit in range(4) for rank in deal[seat][suit] if (suit, rank) not in free]
        for taken in combinations(cards, 13 - len(kept)):
            for rest in share([card for card in cards if card not in taken], seat + 1):
                yield [*kept, *taken, *rest]

    return [deal_of(cards) for cards in share(free, 0)]


def quality(cards):
    honours = sum(rank in cards for rank in "AKQJ")
    units = count("hcp", cards)
    if len(cards) >= 7:
        units += min(2 * ("Q" not in cards) + ("J" not in cards), len(cards) - 6)
    else:
        if "T" in cards:
            units += 1 if "J" in cards or honours >= 2 else 0.5
        if "9" in cards and ("T" in cards or "8" in cards or honours == 2):
            units += 0.5
    return round(10 * len(cards) * units)


def cccc(hand):
    total = -50 if min(map(len, hand)) == 3 else -100
    for cards in hand:
        honours, tops = sum(rank in cards for rank in "AKQJ"), sum(rank in cards for rank in "AKQ")
        total += quality(cards) + 300 * ("A" in cards) + 100 * max(0, 3 - len(cards))
        if "K" in cards:
            total += 50 if len(cards) == 1 else 200
        if "Q" in cards and len(cards) > 1:
            total += {(2, False): 50, (2, True): 75, (3, False): 75, (3, True): 100}[min(len(cards), 3), tops > 1]
        if "J" in cards:
            total += {1: 25, 2: 50}.get(tops, 0)
        if "T" in cards and (honours == 2 or (honours == 1 and "9" in cards)):
            total += 25
    return total


def count(name, cards):
    if name == "losers":
        return sum(rank not in cards for rank in "AKQ"[: len(cards)])
    if name == "quality":
        return quality(cards)
    return sum(value for value, rank in zip(POINTS[name], RANKS, strict=False) if rank in cards)


def fits(pattern, lengths):
    orders = permutations(lengths) if pattern.startswith("any") else [lengths]
    return any(
        all(want in ("x", str(have)) for want, have in zip(pattern[-4:], order, strict=True)) for order in orders
    )


def wrapped(number):
    return (number + 2**63) % 2**64 - 2**63


def value(expr, deal):
    """Raises ZeroDivisionError where evaluation reaches a division by zero."""
    match expr:
        case int():
            return expr
        case ("length", seat, suit):
            return len(deal[seat][suit])
        case ("count", name, seat, suit):
            return sum(count(name, deal[seat][each]) for each in range(4) if suit in (each, None))
        case ("cccc", seat):
            return cccc(deal[seat])
        case ("longest", seat):
            return max(map(len, deal[seat]))
        case ("hascard", seat, (suit, rank)):
            return int(rank in deal[seat][suit])
        case ("shape", seat, plus, minus):
            lengths = [len(cards) for cards in deal[seat]]
            return int(any(fits(p, lengths) for p in plus) and not any(fits(p, lengths) for p in minus))
        case ("and", left, right):
            return int(bool(value(left, deal) and value(right, deal)))
        case ("or", left, right):
            return int(bool(value(left, deal) or value(right, deal)))
        case ("?", test, yes, no):
            return value(yes if value(test, deal) else no, deal)
    operator, *operands = expr
    a, b = (*(value(operand, deal) for operand in operands), None)[:2]
    if operator in ("/", "%"):
        quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
        return wrapped(quotient if operator == "/" else a - quotient * b)
    if operator == "imps":
        return sum(abs(a) > int(limit) for limit in IMP_LIMITS.split()) * (1 if a > 0 else -1)
    formula = {"not": "not a", "neg": "-a", "abs": "abs(a)", "min": "min(a, b)", "max": "max(a, b)"}
    return wrapped(int(eval(formula.get(operator, f"a {operator} b"), {"a": a, "b": b})))


def text(expr):
    match expr:
        case int():
            return str(expr) if expr >= 0 else f"(0 - {-expr})"
        case ("length", seat, suit):
            return f"{SUITS[suit]}({SEATS[seat]})"
        case ("count", name, seat, suit):
            return f"{name}({SEATS[seat]}" + (")" if suit is None else f", {SUITS[suit]})")
        case ("cccc" | "longest" as name, seat):
            return f"{name}({SEATS[seat]})"
        case ("hascard", seat, (suit, rank)):
            return f"hascard({SEATS[seat]}, {rank}{'SHDC'[suit]})"
        case ("shape", seat, plus, minus):
            return f"shape({SEATS[seat]}, {' - '.join([' + '.join(plus), *minus])})"
        case ("?", test, yes, no):
            return f"({text(test)} ? {text(yes)} : {text(no)})"
        case ("not" | "neg" as sign, operand):
            return f"({'not ' if sign == 'not' else '-'}{text(operand)})"
        case ("abs" | "imps" | "min" | "max" as name, *operands):
            return f"{name}({', '.join(map(text, operands))})"
    return f"({text(expr[1])} {expr[0]} {text(expr[2])})"


suits = st.integers(0, 3)
patterns = st.sampled_from(
    ["any 4333", "any 4432", "any 5332", "any 54xx", "5xxx", "x4xx", "xx3x", "any 1xxx", "any 0xxx", "any 6xxx", "44xx"]
)
comparisons = st.sampled_from(["<", "<=", ">", ">=", "==", "!="])
# A shuffled pack, or one so little shuffled that the hands are freaks.
deals = st.builds(
    lambda random, stay: deal_of(sorted(PACK, key=lambda card: random.random() + stay * card[0])),
    st.randoms(use_true_random=True),
    st.sampled_from([0, 0, 0.1, 0.3, 1]),
)


def shape_tests(seats):
    lengths = st.tuples(st.just("length"), seats, suits)
    return st.one_of(
        st.tuples(st.just("shape"), seats, st.lists(patterns, min_size=1, max_size=3), st.lists(patterns, max_size=1)),
        st.tuples(comparisons, lengths, st.integers(1, 6) | lengths),
        st.tuples(comparisons, st.tuples(st.just("+"), lengths, lengths), st.integers(4, 9)),
    )


def card_tests(seats, names=("hcp", "hcp", "controls", "aces")):
    points = st.tuples(st.just("count"), st.just("hcp"), seats, st.none())
    return st.one_of(
        st.tuples(comparisons, points, st.integers(4, 19)),
        st.tuples(comparisons, st.tuples(st.just("+"), points, points), st.integers(14, 28)),
        st.tuples(
            comparisons,
            st.tuples(st.just("count"), st.sampled_from(names), seats, st.none() | suits),
            st.integers(1, 7),
        ),
        st.tuples(st.just("hascard"), seats, st.sampled_from(PACK)),
    )


def logic(tests, size=6):
    def joined(parts):
        return st.tuples(st.sampled_from(["and", "and", "or"]), parts, parts) | st.tuples(st.just("not"), parts)

    return st.recursive(tests, joined, max_leaves=size)


def expressions(seats=suits, size=10, dividing=True):
    """Any arithmetic at all, overflow included."""
    leaves = st.one_of(
        st.integers(-3, 14),
        st.sampled_from([100, 1250, 2**31, 2**62, 2**63 - 1]),
        st.tuples(st.just("length"), seats, suits),
        st.tuples(st.just("count"), st.sampled_from([*POINTS, "losers"]), seats, st.none() | suits),
        st.tuples(st.just("count"), st.just("quality"), seats, suits),
        st.tuples(st.sampled_from(["cccc", "longest"]), seats),
        shape_tests(seats),
        card_tests(seats),
    )
    operators = ["+", "-", "*", "and", "or", "min", "max", *(["/", "%"] if dividing else [])]

    def joined(parts):
        return st.one_of(
            st.tuples(st.sampled_from(operators), parts, parts),
            st.tuples(comparisons, parts, parts),
            st.tuples(st.sampled_from(["not", "neg", "abs", "imps"]), parts),
            st.tuples(st.just("?"), parts, parts, parts),
        )

    return st.recursive(leaves, joined, max_leaves=size)
