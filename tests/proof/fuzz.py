"""Atheris on the parsers that we wrote, one at a time. It prints each distinct fault, with a small input for it."""

import argparse
import re
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

import atheris

from starkeeper.wire.schema import own_files

# What people paste, and what Python's own `int`, `float` and `isdigit` take too kindly.
_WORDS = ["²", "٣", "½", "İ", "ß", "ﬁ", "\u00a0", "\u2028", "\ufeff", "nan", "inf", "1e999", "0", "-1", "9" * 12]


def fault_in(read, data):
    """Return the kind and place of the exception that this input raises, or None."""
    try:
        read(data)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return type(error).__name__, f"{Path(place.filename).name}:{place.lineno}", str(error)[:300]
    return None


def smallest(read, data, fault):
    size = len(data)
    while size := size // 2:
        for start in reversed(range(0, len(data), size)):
            shorter = data[:start] + data[start + size :]
            if (found := fault_in(read, shorter)) and found[:2] == fault[:2]:
                data, fault = shorter, found
    return data, fault


def fuzz_here(name, folder, *flags):
    """libFuzzer ends the process when it is done, and at the first exception: so faults are printed, not raised."""
    folder = Path(folder)
    own_files()  # Generated code is loaded first, since instrumenting it is slow and shows nothing.
    with atheris.instrument_imports(include=["starkeeper"]):
        from proof.parsers import PARSERS

        read, samples = PARSERS[name].read, PARSERS[name].seeds()
        for place, sample in enumerate(samples):
            read(sample)
            (folder / "corpus" / str(place)).write_bytes(sample)
    words = dict.fromkeys([*_WORDS, *re.findall(r"\w+|\W", b" ".join(samples).decode(errors="ignore"))[:5000]])
    longest = 2000 + max(map(len, samples))
    lines = ('"' + "".join(f"\\x{byte:02x}" for byte in word.encode()[:60]) + '"\n' for word in words)
    (folder / "words").write_text("".join(lines), encoding="ascii")
    seen = set()

    def one_input(data):
        if (fault := fault_in(read, data)) and fault[:2] not in seen:
            seen.add(fault[:2])
            data, fault = smallest(read, data, fault)
            print(f"{name}: {data!r}\n  {': '.join(fault)}", flush=True)

    own = [f"-dict={folder / 'words'}", f"-artifact_prefix={folder}/", f"-max_len={longest}", "-timeout=60"]
    atheris.Setup(
        [sys.argv[0], *own, "-rss_limit_mb=1024", "-print_final_stats=1", *flags, str(folder / "corpus")], one_input
    )
    atheris.Fuzz()


def fuzz(name, *flags):
    """Return the number of inputs tried in a new process, and its faults as text."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "corpus").mkdir()
        code = "import sys, proof.fuzz; proof.fuzz.fuzz_here(*sys.argv[1:])"
        done = subprocess.run(
            [sys.executable, "-c", code, name, folder, *flags],
            cwd=Path(__file__).parents[1],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    tried = re.search(r"number_of_executed_units: (\d+)", done.stderr)
    return int(tried[1]) if tried else 0, done.stdout + (done.stderr[-4000:] if done.returncode else "")


def main():
    from proof.parsers import PARSERS

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="PARSER", help=f"{', '.join(PARSERS)}; all, if none is named")
    parser.add_argument("--seconds", type=int, default=60, help="for each parser")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if unknown := set(given.names) - PARSERS.keys():
        parser.error(f"there is no parser {', '.join(unknown)}")
    failed = False
    for name in given.names or PARSERS:
        tried, faults = fuzz(name, f"-max_total_time={max(given.seconds, 1)}", f"-seed={given.seed}")
        print(f"{faults}{name}: {tried:,} inputs{'' if faults else ', no fault'}", flush=True)
        failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
