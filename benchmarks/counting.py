"""Exact odds beside classic's estimate, and the quick commands beside the start-up yardstick."""

from benchmarks.measure import CLASSIC, DEALERPY, IMPORT_NUMPY, ONE_SPADE, beside, own_cache, run, typical

STAYMAN = "/usr/share/doc/dealer/examples/Descr.stayman"


def main() -> None:
    for name, path in (("the 1S opening", ONE_SPADE), ("Descr.stayman", STAYMAN)):
        with open(path) as file:
            estimate = run([CLASSIC, "-g", 10**7, "-p", 10**7], file.read() + "\naction average 1\n")
        beside(f"odds of {name}", typical([DEALERPY, "odds", path], cold=True), "classic's 10 million deals", estimate)

    numpy = typical(IMPORT_NUMPY, runs=15)
    for command in ("shapes", "poker --suits 100 --ranks 100", "goulash -k 0.5 -p 32"):
        beside(command, typical([DEALERPY, *command.split()], runs=15), "import numpy", numpy)

    for format, action in (("oneline", "printoneline"), ("pbn", "printpbn"), (None, "printall")):
        ours = typical([DEALERPY, "goulash", "-k", 0.5, "-p", 10**6, *(["-f", format] if format else [])], runs=3)
        classic = typical([CLASSIC, "-p", 10**6], f"action {action}\n", runs=3)
        beside(f"A million goulash boards as {format or action}", ours, f"classic's {action}", classic)


if __name__ == "__main__":
    with own_cache():
        main()
