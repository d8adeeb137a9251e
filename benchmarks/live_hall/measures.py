"""The measurements, each against a running server."""

import asyncio
import re
import statistics
import time
from dataclasses import dataclass
from urllib.parse import urljoin

import psutil

from benchmarks.live_hall.clients import Connection, Pad, Page

CONNECTIONS = 32
RESULTS_A_SECOND = 200 / 60


def family(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def cpu_seconds(pid: int) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in family(pid))


def percentile_95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


@dataclass(frozen=True)
class Rate:
    a_second: float
    #: By the server's own processor time, which neither the client nor other programs can hold down.
    a_cpu_second: float


async def request_rate(pid: int, port: int, address: str, seconds: float = 2) -> Rate:
    async def ask_until(connection: Connection, end: float) -> int:
        count = 0
        while time.perf_counter() < end:
            await connection.get(address)
            count += 1
        return count

    connections = [Connection(port) for _ in range(CONNECTIONS)]
    await asyncio.gather(*(connection.get(address) for connection in connections))
    began, cpu = time.perf_counter(), cpu_seconds(pid)
    count = sum(await asyncio.gather(*(ask_until(each, began + seconds) for each in connections)))
    rate = Rate(count / (time.perf_counter() - began), count / (cpu_seconds(pid) - cpu))
    for connection in connections:
        connection.close()
    return rate


async def rebuild_seconds(pad: Pad, times: int = 15) -> float:
    """The median wait for the standings page, asked for straight after a result."""
    connection, waits = Connection(pad.port), []
    for _ in range(times):
        await pad.save()
        began = time.perf_counter()
        await connection.get(pad.event["standings"])
        waits.append(time.perf_counter() - began)
    connection.close()
    return statistics.median(waits)


async def first_load_bytes(port: int, address: str) -> int:
    """A page with its styles, scripts, pictures and imported modules, headers included."""
    connection, total, addresses = Connection(port), 0, [address]
    for each in addresses:
        response = await connection.get(each)
        total += len(response.head) + len(response.body)
        named = re.findall(r'"(/static/[^"]+|\.\.?/[^"]+\.(?:js|svg))"', response.text)
        addresses += sorted({urljoin(each, name) for name in named} - set(addresses))
    connection.close()
    return total


def hall_of_pages(pads: list[Pad], count: int) -> list[Page]:
    """Of every ten pages, six are entrants' own, three are the standings and one is the pairings."""
    pages, own = [], 0
    for number in range(count):
        pad, kind = pads[number // 10 % len(pads)], number % 10
        if kind < 6:
            pages.append(Page(pad, pad.event["entrants"][own % len(pad.event["entrants"])]))
            own += 1
        else:
            pages.append(Page(pad, pad.event["standings" if kind < 9 else "pairings"]))
    return pages


async def save_steadily(pads: list[Pad], seconds: float) -> list[float]:
    """Each result is sent on time, whether or not the one before has been answered."""

    async def save(number: int) -> float:
        await asyncio.sleep(number / RESULTS_A_SECOND)
        return await pads[number % len(pads)].save()

    return list(await asyncio.gather(*map(save, range(round(seconds * RESULTS_A_SECOND)))))


async def open_together(pages: list[Page], pad: Pad) -> tuple[float, float]:
    """The seconds until all are open, and those of a result saved in the thick of it."""

    async def save() -> float:
        await asyncio.sleep(0.2)
        return await pad.save()

    began, saving = time.perf_counter(), asyncio.create_task(save())
    await asyncio.gather(*(page.open() for page in pages))
    return time.perf_counter() - began, await saving


async def until_current(pages: list[Page]) -> None:
    async with asyncio.timeout(30):
        while any(page.revision < max(page.pad.sent_at, default=0) for page in pages):
            await asyncio.sleep(0.05)
