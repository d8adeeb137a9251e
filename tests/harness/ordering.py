"""How the tests are dealt out, so that nothing slow is made twice and every process ends at the same time."""

import pytest

#: Fixtures that are slow to make once in each process. Those who share one run in the same process.
SHARED = ("tour", "world", "programs")


def _longest_first(item):
    return "days" not in item.path.parts, "chromium" not in item.fixturenames


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if shared := next((name for name in SHARED if name in item.fixturenames), None):
            item.add_marker(pytest.mark.xdist_group(shared))
    items.sort(key=_longest_first)
