"""Python runs this at start when its folder is on the path. It moves the service's clock by SECONDS_AHEAD."""

import os
import time

_real_time_ns = time.time_ns
_shift = round(float(os.environ["SECONDS_AHEAD"]) * 10**9)

time.time_ns = lambda: _real_time_ns() + _shift
