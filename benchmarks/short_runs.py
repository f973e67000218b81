"""Start-up, printing and memory; and 100 deals of every shared script from a cold cache."""

from statistics import median

from benchmarks.measure import CLASSIC, DEALERPY, IMPORT_NUMPY, ONE_SPADE, SHARED, beside, own_cache, run, typical


def main() -> None:
    numpy = typical(IMPORT_NUMPY, runs=15)
    for cache, cold in (("empty", True), ("warm", False)):
        ours = typical([DEALERPY, ONE_SPADE, "-p", 100], cold=cold, runs=15)
        beside(f"100 1S openings, cache {cache}", ours, "import numpy", numpy)

    lines = "action printoneline\n"
    classic = typical([CLASSIC, "-p", 10**6], lines, runs=3)
    beside("A million lines", typical([DEALERPY, "-p", 10**6], lines, cold=True, runs=3), "classic", classic)
    for engine in ("auto", "numpy", "numba"):
        sizes = [
            run([DEALERPY, "-p", n, "--engine", engine], lines, cold=True).megabytes
            for n in (10**6, 10**7, 10**8)[: 2 + (engine == "numba")]
        ]
        print(f"Memory for a million lines, then tenfold, --engine {engine}:", *(f"{size:.0f} MB" for size in sizes))

    unit = typical([CLASSIC, "-g", 10**6], "condition hcp(north) > 37\n").seconds
    print(f"T, classic's time for a million tries: {unit:.3f} s")
    for folder in ("rare", "corpus/players"):
        costs = {path.name: run([DEALERPY, path, "-p", 100], cold=True) for path in sorted((SHARED / folder).iterdir())}
        slowest = max(costs, key=lambda name: costs[name].seconds)
        print(
            f"-p 100 of {len(costs)} scripts in {folder}, cache empty: "
            f"median {median(cost.seconds for cost in costs.values()) / unit:.2f} T, "
            f"slowest {costs[slowest].seconds / unit:.2f} T ({slowest}), "
            f"at most {max(cost.megabytes for cost in costs.values()):.0f} MB"
        )


if __name__ == "__main__":
    with own_cache():
        main()
