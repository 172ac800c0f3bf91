"""Python runs this at start when its folder is on the path. It turns the service's clock back."""

import os
import time

_real_time_ns = time.time_ns
_shift = round(float(os.environ["SECONDS_BEHIND"]) * 10**9)

time.time_ns = lambda: _real_time_ns() - _shift
