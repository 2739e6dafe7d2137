"""Waits for what another process does."""

import time

# It only keeps a failure from hanging.
DEADLINE = 300


def eventually(condition, what="the condition"):
    """Polls until the condition gives something true, and gives that."""
    end = time.monotonic() + DEADLINE
    while not (result := condition()):
        assert time.monotonic() < end, f"Waited in vain for {what}."
        time.sleep(0.1)
    return result
