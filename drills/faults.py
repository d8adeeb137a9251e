"""The drills. Each starts a draw, does its damage, and returns its scene once the damage is over.

Starting a stopped program again stands in for a volunteer, or for a container's restart policy.
"""

import errno
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import psutil

from drills.scene import Scene, laptop, require, server
from tests.harness.mishaps import WITHOUT_PRIVILEGES, drop_connections, read_only
from tests.harness.processes import call_inside, twenties, wait_for

OUTAGE_SECONDS = 3


@contextmanager
def kill_laptop(folder: Path) -> Iterator[Scene]:
    with laptop(folder) as scene:
        scene.start_draw()
        scene.web.kill()
        scene.web.start()
        require(scene.books()["seats"] == 0, "the draw was over before the fault")
        yield scene


@contextmanager
def fill_disk(folder: Path) -> Iterator[Scene]:
    with _small_disk(folder) as mounted, laptop(folder) as scene:
        scene.start_draw()
        with _filled(folder) if mounted else _writes_limited(scene.web.process.pid):
            wait_for(lambda: scene.scorers.failures, "the disk to be full")
            time.sleep(OUTAGE_SECONDS)
            require(all("disk" in each for each in scene.scorers.failures), "a refusal did not name the disk")
            with scene.web.client() as phone:
                require(phone.get(scene.plan["standings"]).is_success, "the standings could not be read")
        yield scene


@contextmanager
def drop_phones(folder: Path) -> Iterator[Scene]:
    with laptop(folder) as scene:
        scene.start_draw()
        for _burst in range(10):
            drop_connections(scene.web.port, 200)
            scene.scorers.wait_for_more(8)
        require(not scene.scorers.failures, "scoring was interrupted")
        require("Traceback" not in scene.web.output, "a traceback was printed")
        yield scene


@contextmanager
def set_clock_back(folder: Path) -> Iterator[Scene]:
    """By an hour and then a year. The laptop's data is then lost, and the stick must have it all."""
    data, stick, behind = (folder / name for name in ("data", "stick", "behind"))
    stick.mkdir()
    behind.touch()
    with laptop(data, [sys.executable, Path(__file__).with_name("wrong_clock.py"), behind]) as scene:
        call_inside("drills.books.use_stick", str(stick), env=scene.env)
        scene.start_draw()
        for hours in (1, 365 * 24):
            behind.write_text(str(hours * 3600))
            scene.scorers.wait_for_more(40)
        require(not scene.scorers.failures, "scoring was interrupted")
        wait_for(scene.draw_is_done, "the draw", 120)
        scene.web.stop()
        for path in list(data.glob("twenties.sqlite3*")):
            path.unlink()
        require(twenties("restore", stick, env=scene.env).returncode == 0, "the stick could not be restored")
        scene.web.start()
        yield scene


@contextmanager
def lock_folder(folder: Path) -> Iterator[Scene]:
    with laptop(folder, WITHOUT_PRIVILEGES) as scene:
        scene.start_draw()
        # Only a thread that opens the database during the fault meets it, so the server starts afresh.
        scene.scorers.out_of_range.set()
        scene.web.stop()
        scene.web.start()
        with read_only(folder):
            scene.scorers.out_of_range.clear()
            wait_for(lambda: any("read-only" in each for each in scene.scorers.failures), "a refusal")
            time.sleep(OUTAGE_SECONDS)
            require(not scene.web.is_healthy(), "/healthz missed the fault")
        scene.scorers.wait_for_more(16)
        failures = len(scene.scorers.failures)
        scene.scorers.wait_for_more(40)
        require(len(scene.scorers.failures) == failures, "saves went on failing")
        yield scene


@contextmanager
def kill_web_process(folder: Path) -> Iterator[Scene]:
    with server(folder) as (scene, _services):
        scene.start_draw()
        children = psutil.Process(scene.web.process.pid).children()
        victims = [child for child in children if "--multiprocessing-fork" in child.cmdline()]
        require(len(victims) == 2, "the two web processes were not found")
        for victim in victims:
            victim.kill()
        yield scene


@contextmanager
def kill_worker(folder: Path) -> Iterator[Scene]:
    with server(folder) as (scene, services):
        scene.start_draw()
        services.worker.kill()
        wait_for(scene.draw_is_done, "the draw to finish with no worker", 120)
        require(scene.books()["draw_attempts"] == 2, "the draw was over before the fault")
        yield scene


@contextmanager
def stop_redis(folder: Path) -> Iterator[Scene]:
    with server(folder) as (scene, services):
        services.redis.kill()
        scene.start_draw()
        scene.scorers.wait_for_more(40)
        scene.require_standings_to_move()
        require(not scene.scorers.failures, "scoring was interrupted")
        services.redis.start()
        wait_for(services.worker.answers, "the worker to find Redis again")
        yield scene


@contextmanager
def restart_postgres(folder: Path) -> Iterator[Scene]:
    with server(folder) as (scene, services):
        scene.start_draw()
        services.postgres.crash()
        time.sleep(OUTAGE_SECONDS)
        require(not scene.web.is_healthy(), "/healthz missed the fault")
        services.postgres.start()
        yield scene


DRILLS: dict[str, Callable[[Path], AbstractContextManager[Scene]]] = {
    "kill-laptop": kill_laptop,
    "fill-disk": fill_disk,
    "drop-connections": drop_phones,
    "clock-back": set_clock_back,
    "read-only": lock_folder,
    "kill-web": kill_web_process,
    "kill-worker": kill_worker,
    "stop-redis": stop_redis,
    "restart-postgres": restart_postgres,
}


@contextmanager
def _small_disk(folder: Path) -> Iterator[bool]:
    """Mount 64 MB of memory at `folder`, and say whether that was allowed."""
    command = ["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", str(folder)]
    mounted = subprocess.run(command, capture_output=True).returncode == 0
    try:
        yield mounted
    finally:
        if mounted:
            subprocess.run(["umount", folder], check=True)


@contextmanager
def _filled(folder: Path) -> Iterator[None]:
    require(folder.is_mount(), "only the drill's own small disk may be filled")
    filler = folder / "filler"
    try:
        filler.write_bytes(bytes(64 * 2**20))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
    yield
    filler.unlink()


@contextmanager
def _writes_limited(pid: int) -> Iterator[None]:
    """What a user who cannot mount a disk can do instead: stop one process writing far into any file."""
    process = psutil.Process(pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (2**16, before[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, before)
