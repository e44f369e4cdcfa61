from pathlib import Path

import pytest

from support.cases import load_cases, run_case

FILES = sorted(Path(__file__).parent.glob("*/cases/*.toml"))


@pytest.mark.parametrize(("case", "defined"), [case for path in FILES for case in load_cases(path)])
def test_case(case, defined):
    run_case(case, defined)
