from typing import NamedTuple


class Rate(NamedTuple):
    requests: int
    seconds: int
