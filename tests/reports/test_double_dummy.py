"""Double-dummy words and commands, against the stored results of a solved library."""

import json
import os
import re
from statistics import mean, stdev

import numpy as np
import pytest

import dealerpy as api
from dealerpy.bridge import solver
from dealerpy.bridge.scoring import Contract, imps
from tests import outside
from tests.commands import dealerpy, process

SOLID = "predeal north SAKQJT98765432 east HAKQJT98765432 south DAKQJT98765432 west CAKQJT98765432\n"
LEAD = "predeal west SKQJT9, HT92, D432, C32 condition hcp(north) + hcp(south) == 26 and shape(south, balanced)"


@pytest.fixture(autouse=True)
def needs_the_solver():
    outside.module("endplay")


@pytest.fixture
def calls(monkeypatch):
    """Each call of the solver: its name, how many deals, and its other arguments."""
    made = []

    def spy(name, function):
        return lambda hands, *rest: made.append((name, len(hands), *rest)) or function(hands, *rest)

    for name in ("tricks", "makes", "tables", "leads"):
        monkeypatch.setattr(solver, name, spy(name, getattr(solver, name)))
    return made


@pytest.fixture
def library(tmp_path):
    """Some solved deals, and a file of the same without their results."""
    boards = next(api.read(outside.shared("samples/solved1000.zrd")))[:24]
    path = tmp_path / "unsolved.txt"
    path.write_text("".join("n {} e {} s {} w {}\n".format(*(deal[seat] for seat in range(4))) for deal in boards))
    return boards, path


@pytest.mark.parametrize(
    ("condition", "holds", "searches"),
    [
        ("tricks(south, notrump) >= 7", lambda t: t[2, 4] >= 7, {"makes"}),
        ("dds(west, hearts) == 6 or dds(west, hearts) > 6 and 0", lambda t: t[3, 1] == 6, {"makes"}),
        (
            "score(nv, x2S, tricks(north, spades)) > 0 or tricks(east, clubs) < 5",
            lambda t: t[0, 0] >= 8 or t[1, 3] < 5,
            {"makes"},
        ),
        ("tricks(south, spades) > tricks(south, clubs)", lambda t: t[2, 0] > t[2, 3], {"tricks"}),
        ("tricks(south, hearts) + tricks(east, hearts) == 13", lambda t: t[2, 1] + t[1, 1] == 13, {"tables"}),
    ],
)
def test_conditions_agree_with_stored_results(library, calls, condition, holds, searches):
    boards, path = library
    found = api.Boards.join(list(api.compile(condition).batches(input=path)))
    assert found.hands.tolist() == [
        hands for hands, t in zip(boards.hands.tolist(), boards.tricks, strict=True) if holds(t)
    ]
    assert {call[0] for call in calls} == searches


def test_only_deals_that_pass_the_cheap_tests_are_solved_and_only_once(library, calls):
    boards, path = library
    script = "t = tricks(south, notrump) condition t >= 5 and hcp(south) > 10 action average t, printes(t, \\n)"
    lines = dealerpy("--input", path, "-v", script=script).out.split()
    strong = [int(t[2, 4]) for deal, t in zip(boards, boards.tricks, strict=True) if deal.south.hcp > 10]
    assert list(map(int, lines[:-1])) == [taken for taken in strong if taken >= 5]
    assert sum(call[1] for call in calls) == len(strong)


def test_a_short_run_solves_little_more_than_it_needs(calls):
    assert dealerpy("-p", 3, "-s", 1, "-j", 2, script="action printes(tricks(north, spades))").status == 0
    assert sum(call[1] for call in calls) == 3


def test_a_solved_library_needs_no_solving(calls):
    path = outside.shared("samples/solved1000.zrd")
    stored = next(api.read(path)).tricks
    tricks, par = api.compile("action average tricks(east, diamonds), average par(NS) + par(EW)").statistics(input=path)
    assert (tricks.total, tricks.deals, par.total, calls) == (stored[:, 1, 2].sum(), 1000, 0, [])


def test_report_terms_and_par():
    script = SOLID + "action printrpt(par(NS), par(EW, ns), parcontract, trix(east))"
    assert dealerpy("-p", 1, "-v", script=script).out == "1510,-2210,7S NS,13,0,13,0,0\n"


def test_evalcontract():
    out = dealerpy("-p", 2, "-v", script=SOLID + "action evalcontract(NS, z3Dx, vul), evalcontract").out
    assert out.startswith("3Dx by South, vulnerable: mean score 1470.00, makes 100.00%, game missed 100.00%")
    assert re.search(r"\n7S +1510.00 +1510.00 +2210.00 +2210.00\n7NT +-650.00", out)


def test_dd_adds_the_table_of_the_boards_as_turned(tmp_path):
    flags = ["-p", 2, "--dd", "--rotate", "-o", tmp_path / "a.pbn", "-o", tmp_path / "a.html"]
    assert dealerpy(*flags, script=SOLID + "dealer north vulnerable none").status == 0
    assert re.findall(r'OptimumScore "(.*)"', (tmp_path / "a.pbn").read_text()) in (
        ["NS 1510", "EW 1510"],
        ["NS 1510", "NS -1510"],
    )
    assert "1510" in (tmp_path / "a.html").read_text()


def test_compare_agrees_with_arithmetic_on_stored_results(library):
    boards, path = library
    found = json.loads(
        dealerpy("compare", "-", "1NT:S", "2hx:east", "--vulnerable", "ew", "--input", path, "--json").out
    )
    ours = [Contract(1, 4).score(int(t[2, 4]), False) for t in boards.tricks]
    theirs = [-Contract(2, 1, 1).score(int(t[1, 1]), True) for t in boards.tricks]
    swings = [imps(a - b) for a, b in zip(ours, theirs, strict=True)]
    assert [choice["score"]["mean"] for choice in found["choices"]] == pytest.approx([mean(ours), mean(theirs)])
    assert found["choices"][0]["success"]["mean"] == pytest.approx(np.mean(boards.tricks[:, 2, 4] >= 7))
    (difference,) = found["differences"]
    assert difference["imps"] == pytest.approx({"mean": mean(swings), "error": stdev(swings) / 24**0.5})
    assert difference["matchpoints"]["mean"] == pytest.approx(
        mean((a > b) + (a == b) / 2 for a, b in zip(ours, theirs, strict=True))
    )


def test_compare_says_what_is_noise_and_what_is_not():
    out = dealerpy(
        "compare", "-", "3NT:S", "3NT:N", "7C:S", "-p", 30, "-s", 1, script="hcp(north) + hcp(south) == 28"
    ).out
    lines = {line.split("  ")[0]: line for line in out.splitlines()}
    assert "within the noise" in lines["3NT:S against 3NT:N"] and "noise" not in lines["3NT:S against 7C:S"]


def test_leads_groups_touching_cards_and_the_best_matches_tricks():
    script = api.compile(LEAD + " action average tricks(south, notrump)")
    for seed in range(4):
        found = script.leads("3NT:S", 1, seed=seed)
        assert sorted(choice.name for choice in found.choices) == ["C32", "D432", "H2", "HT9", "SKQJT9"]
        assert 13 - found.choices[0].tricks.mean == script.statistics(1, seed=seed)[0].mean


def test_a_lead_that_beats_3nt_by_one_gains_ten_imps(monkeypatch):
    monkeypatch.setattr(solver, "leads", lambda hands, *_: np.tile([9] * 11 + [8] * 2, (len(hands), 1)))
    found = api.compile(LEAD).leads("3NT:S", 5)
    assert found.choices[0].name == "C32" and found.choices[0].success.mean == 1
    assert {(each.imps.mean, each.matchpoints.mean, each.within_noise) for each in found.differences} == {(-10, 0, ())}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["leads", "-", "3NT:N"], "predeal all 13 of east"),
        (["compare", "-", "3NT"], "such as 3NT:S"),
        (["compare", "-", "8S:N"], "such as"),
    ],
)
def test_bad_questions(arguments, message):
    status, _, err = dealerpy(*arguments, script=LEAD)
    assert status == 2 and message in err


def test_without_the_solver_it_stops_before_dealing_and_gives_the_command(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['endplay'] = None")
    status, out, err = process(
        script="action printall, average tricks(north, spades)", env={**os.environ, "PYTHONPATH": str(tmp_path)}
    )
    assert (status, out) == (2, "") and 'pip install ".[dds]"' in err
