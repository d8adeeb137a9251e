"""Writes go ahead of public pages, but cannot hold them up for long."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from hall.live.front import priority


async def order_of_work(method, ends_by_itself):
    done, page_drawn = [], asyncio.Event()

    async def django(scope, receive, send):
        await (asyncio.sleep(0.01) if ends_by_itself else page_drawn.wait())
        done.append(method)

    async def public(scope, receive, send):
        done.append("page")
        page_drawn.set()

    order = priority.Priority()
    await asyncio.gather(
        order.for_writes(django)({"method": method}, None, None),
        order.giving_way(public, 2)({"method": "GET"}, None, None),
    )
    return done


@pytest.mark.parametrize(
    ("method", "ends_by_itself", "order"),
    [("POST", True, ["POST", "page"]), ("POST", False, ["page", "POST"]), ("GET", True, ["page", "GET"])],
)
def test_a_page_waits_only_for_a_short_write(method, ends_by_itself, order):
    # On a thread of its own, since a browser test may have left an event loop running in this one.
    with ThreadPoolExecutor() as threads:
        assert threads.submit(asyncio.run, order_of_work(method, ends_by_itself)).result(30) == order
