"""Run pytest, with the options given, on a throwaway PostgreSQL and Redis."""

import os
import subprocess
import sys

from tests.harness.hosted import Postgres, Redis


def main(options: list[str]) -> int:
    with Postgres(durable=False) as postgres, Redis() as redis:
        env = {**os.environ, "DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        return subprocess.call([sys.executable, "-m", "pytest", *options], env=env)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
