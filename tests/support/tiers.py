"""The two tiers of tests. A test is slow if it takes long, or needs anything besides Python."""

import os

import pytest

SLOW_PLACES = ("deploy", "page", "plugins", "proof", "web")
"""The folders of `tests` in which every test is slow."""
SLOW_FIXTURES = {"chinese_font", "playwright", "postgresql"}


def is_slow(item):
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    return (
        item.path.relative_to(item.config.rootpath / "tests").parts[0] in SLOW_PLACES
        or not SLOW_FIXTURES.isdisjoint(item.fixturenames)
        or any(isinstance(value, str) and value == "postgresql" for value in parameters)
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in filter(is_slow, items):
        item.add_marker("slow")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """Tests of browsers and servers spend much of their time waiting, so the slow tier has one worker more."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return cores + (config.option.markexpr == "slow")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("No test may be skipped in CI.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
