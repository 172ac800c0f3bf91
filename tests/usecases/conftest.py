from tests.support.interruptions import interrupt  # noqa: F401
