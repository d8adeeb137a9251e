"""What `twenties serve` puts round the web server."""

import sys

#: For uvicorn's `loop`.
EVENT_LOOP = "config.serving.windows_loop:Loop" if sys.platform == "win32" else "auto"
