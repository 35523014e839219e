"""What a host allows its guests. docs/limits.md lists it."""

import time

CONNECTIONS = 200
SESSIONS_A_SEAT = 32
ONLOOKERS = 64
SECONDS_TO_LOG_IN = 15
CALLS_A_SECOND, CALLS_AT_ONCE = 20, 60
KEYS_A_SECOND, KEYS_AT_ONCE = 1_000, 50_000
UNREAD_BYTES = 1024 * 1024


class Allowance:
    """A token bucket."""

    def __init__(self, a_second: float, at_once: float) -> None:
        self.a_second, self.at_once = a_second, at_once
        self.left, self.counted_at = at_once, time.monotonic()

    def spend(self, amount: float = 1) -> bool:
        now = time.monotonic()
        self.left, self.counted_at = min(self.left + (now - self.counted_at) * self.a_second, self.at_once), now
        if amount > self.left:
            return False
        self.left -= amount
        return True
