import pytest

from proof.parsers import PARSERS


@pytest.fixture
def fuzzer():
    return pytest.importorskip("proof.fuzz", reason="atheris is not installed", exc_type=ImportError)


@pytest.mark.parametrize("name", PARSERS)
def test_each_sample_is_read_and_no_start_of_one_is_a_fault(name):
    read = PARSERS[name].read
    for sample in PARSERS[name].seeds():
        assert read(sample), sample
        # Each workbook starts a process, and their own tests cut them short.
        for end in range(0, len(sample), len(sample) // 40 + 1) if name != "workbooks" else ():
            read(sample[:end])


@pytest.mark.parametrize("name", ["json"])
def test_a_short_run_of_atheris_finds_nothing(fuzzer, name):
    tried, faults = fuzzer.fuzz(name, "-runs=1000", "-seed=1")
    assert (tried >= 1000, faults) == (True, "")


def test_a_fault_is_cut_down_to_its_cause(fuzzer):
    def read(data):
        return [int(letter) for letter in data.decode(errors="ignore") if letter.isdigit()]

    data = "2d6 + 3² and more".encode()
    assert fuzzer.fault_in(read, b"2d6") is None
    assert fuzzer.smallest(read, data, fuzzer.fault_in(read, data))[0] == "²".encode()
