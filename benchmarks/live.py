"""Live pages under load: a real `twenties serve` on loopback, with simulated phones and score pads.

python3 run.py -m benchmarks.live                 one event of 128 on SQLite, with 20 s of results
python3 run.py -m benchmarks.live --seconds 60    the full 200 results
python3 run.py -m benchmarks.live --scale 10      1,280 entrants
python3 run.py -m benchmarks.live --hosted        20 such events on PostgreSQL, Redis and two web processes

A page holds two sockets, so this needs `ulimit -n 4096`.
"""

import argparse
import asyncio
import pickle
import secrets
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.live_hall import measures
from benchmarks.live_hall.clients import Connection, Pad
from benchmarks.live_hall.measures import Rate, percentile_95
from tests.harness.hosted import Postgres, Redis
from tests.harness.processes import Process, Server, call_inside, free_port

WCC_FIELD = 128
OPEN_PAGES = 400
MOST_PAGES = 1000


def show(measure: str, value: str, target: str = "") -> None:
    print(f"{measure:<58} {value:>34}  {target}", flush=True)


class Baseline(Process):
    def __init__(self, factory: str, env: dict[str, str]) -> None:
        self.port = free_port()
        quiet = ["--no-access-log", "--no-server-header", "--lifespan", "off"]
        application = ["--factory", f"benchmarks.live_hall.baselines:{factory}", "--port", self.port]
        super().__init__([sys.executable, "-m", "uvicorn", *application, *quiet], env)

    def is_ready(self) -> bool:
        return "Uvicorn running" in self.output


async def baseline_rate(factory: str, env: dict[str, str], address: str) -> Rate:
    with Baseline(factory, env) as baseline:
        return await measures.request_rate(baseline.process.pid, baseline.port, address)


def show_rates(name: str, ours: Rate, other_name: str, other: Rate, target: str = "") -> None:
    show(f"  {other_name}", f"{other.a_second:,.0f} ({other.a_cpu_second:,.0f})")
    ratios = f"{ours.a_second / other.a_second:.2f} ({ours.a_cpu_second / other.a_cpu_second:.2f})"
    show(f"  {name} ÷ {other_name}", ratios, target)


async def unchanged_standings(server: Server, env: dict[str, str], pad: Pad) -> None:
    for name, address in (("page", pad.event["standings"]), ("API", pad.event["api"])):
        connection = Connection(server.port)
        answer = await connection.ask(f"GET {address}")
        connection.close()
        heading = f"Unchanged standings, {name}: requests a second (a CPU second)"
        if answer.status != 200:
            show(heading, f"answered {answer.status}")
            continue
        ours = await measures.request_rate(server.process.pid, server.port, address)
        show(heading, f"{ours.a_second:,.0f} ({ours.a_cpu_second:,.0f})")
        recorded = server.data_dir / "answer"
        recorded.write_bytes(
            pickle.dumps(([each for each in answer.headers if each[0] != b"date"], answer.body))
        )
        bare = await baseline_rate("bare", {"RECORDED_ANSWER": str(recorded)}, address)
        show_rates(name, ours, "bare uvicorn", bare, "at least 0.5")
        if name == "page":
            show_rates(name, ours, "cache_page", await baseline_rate("cached", env, address))


async def busy_hall(server: Server, pads: list[Pad], seconds: float) -> None:
    pages = measures.hall_of_pages(pads, MOST_PAGES)
    first, rest = pages[:OPEN_PAGES], pages[OPEN_PAGES:]
    opening, saving = await measures.open_together(first, pads[0])
    show(
        f"{OPEN_PAGES} pages opened at once; a result saved meanwhile",
        f"{opening:.2f} s; {saving * 1000:.0f} ms",
    )

    async with asyncio.TaskGroup() as tasks:
        following = [tasks.create_task(page.follow()) for page in first]
        await measures.until_current(first)
        for page in first:
            page.delays.clear()
        cpu = measures.cpu_seconds(server.process.pid)
        saves = await measures.save_steadily(pads, seconds)
        await measures.until_current(first)
        cpu = measures.cpu_seconds(server.process.pid) - cpu
        delays = [delay for page in first for delay in page.delays]
        show(f"From a result to {OPEN_PAGES} pages, 95th percentile", f"{percentile_95(delays):.2f} s", "1 s")
        saved = f"{percentile_95(saves) * 1000:.0f} ms, all {len(saves)} accepted"
        show("Saving a result meanwhile, 95th percentile", saved, "200 ms")
        show("The server's share of one core meanwhile", f"{cpu / seconds:.0%}")

        await measures.open_together(rest, pads[0])
        following += [tasks.create_task(page.follow()) for page in rest]
        await measures.save_steadily(pads, 1)
        await measures.until_current(pages)
        memory = sum(each.memory_info().rss for each in measures.family(server.process.pid))
        show(
            f"Memory of the web processes with {MOST_PAGES:,} open pages", f"{memory / 1e6:.0f} MB", "250 MB"
        )
        for task in following:
            task.cancel()
    for page in pages:
        page.close()


async def measure(server: Server, env: dict[str, str], pads: list[Pad], seconds: float) -> None:
    await unchanged_standings(server, env, pads[0])
    rebuild = await measures.rebuild_seconds(pads[0])
    show("Standings page rebuilt after a result, median", f"{rebuild * 1000:.0f} ms", "30 ms")
    load = await measures.first_load_bytes(server.port, pads[0].event["entrants"][0])
    show("A player's first page load, compressed", f"{load / 1000:.0f} KB", "80 KB")
    await busy_hall(server, pads, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--scale", type=int, choices=range(1, 11), default=1, metavar="1..10")
    parser.add_argument("--seconds", type=int, choices=range(5, 61), default=20, metavar="5..60")
    parser.add_argument("--hosted", action="store_true")
    options = parser.parse_args()
    events, workers = (20, 2) if options.hosted else (1, 1)
    entrants = WCC_FIELD * options.scale

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="twenties-benchmark-")))
        env = {"TWENTIES_DATA_DIR": str(folder), "SECRET_KEY": secrets.token_urlsafe(50)}
        if options.hosted:
            env["DATABASE_URL"] = stack.enter_context(Postgres()).url
            env["REDIS_URL"] = stack.enter_context(Redis()).url
        server = stack.enter_context(Server(folder, "--workers", workers, env=env))
        filled = call_inside("benchmarks.live_hall.inside.fill", events, entrants, env=env)
        pads = [Pad(server.port, filled["cookie"], event) for event in filled["events"]]
        show(
            f"Events: {events} of {entrants} entrants. Web processes: {workers}",
            "Measured",
            "Target for 128 on SQLite",
        )
        asyncio.run(measure(server, env, pads, options.seconds))


if __name__ == "__main__":
    main()
