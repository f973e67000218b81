"""How much of a comparison is spent in DDS, and a yes/no condition beside endplay's counting."""

from tempfile import NamedTemporaryFile
from time import perf_counter, process_time

import dealerpy
from benchmarks.measure import ROOT, own_cache
from dealerpy.bridge import solver
from dealerpy.cli import execute
from dealerpy.machine import cores

DEALS = 1000
SCRIPT = ROOT / "scripts" / "notrump_or_spades.dlr"


def main() -> None:
    began, processor = perf_counter(), process_time()
    execute(["compare", str(SCRIPT), "3NT:S", "4S:S", "-p", str(DEALS), "-s", "1"])
    seconds = perf_counter() - began
    busy = (process_time() - processor) / seconds
    share = solver.seconds_solving() / seconds
    print(f"\ncompare: {seconds:.1f} s, {share:.1%} of it inside DDS on all {cores()} cores ({busy:.2f} busy)")

    from endplay.dds import analyse_all_starts
    from endplay.types import Deal, Denom, Player

    for name, condition in (("any deal", "1"), ("game values", "hcp(north) + hcp(south) == 25")):
        deals = [Deal(deal.pbn()) for deal in dealerpy.compile(condition).deals(DEALS, seed=1)]
        began = perf_counter()
        for deal in deals:
            deal.trump, deal.first = Denom.nt, Player.west
        counts = [tricks for start in range(0, DEALS, 200) for tricks in analyse_all_starts(deals[start : start + 200])]
        theirs = perf_counter() - began

        lines = "\n".join("n {} e {} s {} w {}".format(*deal.to_pbn()[2:].split()) for deal in deals)
        with NamedTemporaryFile("w", suffix=".txt") as file:
            print(lines, file=file, flush=True)
            began = perf_counter()
            made = dealerpy.compile("tricks(south, notrump) >= 9").run(input=file.name).finish().produced
            ours = perf_counter() - began
        assert made == sum(tricks >= 9 for tricks in counts)
        print(
            f"tricks >= 9 on {name}: {ours:.2f} s; endplay counts in {theirs:.2f} s; {theirs / ours:.1f} times as fast"
        )


if __name__ == "__main__":
    with own_cache():
        main()
