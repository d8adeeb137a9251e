"""Fifty people on one wifi fill in the form at once, for an event with 400 entrants and 20 places left."""

import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.harness.processes import Server, call_inside

PEOPLE = 50


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        env = {"TWENTIES_DATA_DIR": folder}
        form, tick = call_inside("benchmarks.live_hall.inside.open_form", 400, 20, env=env)

        def sign_up(number: int) -> str:
            with server.client(follow_redirects=True) as phone:
                phone.timeout = 120
                phone.get(form).raise_for_status()
                typed = {"new0-name": f"Walk In {number}", tick: "on", "email": f"w{number}@example.org"}
                page = phone.post(
                    form, data=typed, headers={"X-CSRFToken": next(iter(phone.cookies.values()))}
                )
            if "/entries/" not in page.url.path:
                return f"refused with {page.status_code}"
            return "waiting" if "on the waiting list" in page.text else "placed"

        began = time.perf_counter()
        with ThreadPoolExecutor(PEOPLE) as pool:
            outcomes = Counter(pool.map(sign_up, range(PEOPLE)))
        print(f"{PEOPLE} sign-ups in {time.perf_counter() - began:.1f} s (target 60 s): {dict(outcomes)}")


if __name__ == "__main__":
    main()
