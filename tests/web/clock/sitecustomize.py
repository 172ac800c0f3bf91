"""Python runs this at start when its folder is on the path. A file then says how far back the clock is."""

import os
import time
from pathlib import Path

_real_time_ns = time.time_ns
_file = Path(os.environ["SECONDS_BEHIND_FILE"])

time.time_ns = lambda: _real_time_ns() - int(_file.read_text()) * 10**9
time.time = lambda: time.time_ns() / 10**9  # for the Date header
