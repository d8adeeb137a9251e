"""The `twenties` command, its clock behind by the seconds in the file that its first argument names.

Twenties reads the time only through Django, so this spares the drill from setting the computer's clock.
"""

import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils import timezone

from config.cli import main

if __name__ == "__main__":
    setting = Path(sys.argv.pop(1))
    timezone.now = lambda: datetime.now(UTC) - timedelta(seconds=int(setting.read_text() or 0))
    main()
