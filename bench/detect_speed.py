"""Times Cadastre's recognisers against Presidio on the same values, and prints a Markdown table."""

import random
import statistics
import uuid
from collections.abc import Callable
from datetime import datetime, timedelta

import recognising
from measuring import options, peak, print_heading, print_row
from targets import at_least, print_targets

VALUES = 10_000
# It reads a few dozen texts a second, and its rate does not depend on their number.
PRESIDIO_VALUES = 2_000

dice = random.Random(1)
GIVEN = "Amara Ben Chloe Dmitri Elena Farid Grace Hiro Ingrid Jorge Kavya Liam".split()
FAMILY = "Okafor Smith Dubois Ivanov Rossi Haddad Lee Tanaka Larsen Alvarez Nair Murphy".split()
GOODS = "steel bottle garden hose wireless keyboard cotton shirt desk lamp travel mug".split()
SENTENCES = [
    "The parcel arrived on {date} and the {thing} was missing from order {number}.",
    "Spoke with {name}, who asked for a refund of {amount} to the original card.",
    "Please call back on {phone} after five, or write to {email}.",
    "We have moved, so send the replacement to {street} instead.",
    "The app logs me out every few minutes since the last update, and clearing the cache did not help.",
    "Escalated to the second line. No reply from the warehouse yet.",
]
CELLS: dict[str, Callable[[], str]] = {
    "number": lambda: str(dice.randrange(10 ** dice.randint(2, 12))),
    "key": lambda: str(uuid.UUID(int=dice.getrandbits(128))),
    "date": lambda: str(datetime(2024, 1, 1) + timedelta(seconds=dice.randrange(10**8))),
    "amount": lambda: f"{dice.uniform(1, 5000):.2f}",
    "status": lambda: dice.choice(["open", "shipped", "cancelled", "EUR", "true"]),
    "thing": lambda: " ".join(dice.sample(GOODS, 2)).title(),
    "name": lambda: f"{dice.choice(GIVEN)} {dice.choice(FAMILY)}",
    "email": lambda: f"{dice.choice(GIVEN)}{dice.randrange(999)}@example.com".lower(),
    "phone": lambda: dice.choice(["+1 415 555 ", "(212) 555-", "020 7946 "]) + f"{dice.randrange(10000):04}",
    "street": lambda: f"{dice.randint(1, 999)} {dice.choice(FAMILY)} Road",
    "address": lambda: ".".join(str(dice.randint(1, 254)) for _ in range(4)),
}


def cell() -> str:
    return dice.choice(list(CELLS.values()))()


def prose() -> str:
    text = " ".join(dice.sample(SENTENCES, dice.randint(1, 4)))
    return text.format(**{name: make() for name, make in CELLS.items()})


def mixed() -> str:
    return prose() if dice.random() < 0.1 else cell()


def main() -> None:
    chosen, ratios = options(__doc__), []
    warm_up = [mixed() for _ in range(1_000)]
    print_heading("Values", "Presidio, a second", "Cadastre, a second", "Ratio", "Peak memory of each")
    for label, make in {"Nine cells to one of prose": mixed, "Short cells": cell, "Prose": prose}.items():
        values = [make() for _ in range(chosen.size(VALUES))]
        sides = {recognising.presidio: values[:PRESIDIO_VALUES], recognising.cadastre: values}
        rounds = [[side(some, warm_up) for side, some in sides.items()] for _ in range(chosen.rounds)]
        runs = [list(side) for side in zip(*rounds, strict=True)]
        theirs, ours = (
            len(some) * 1e9 / statistics.median(run.answer["nanoseconds"] for run in side)
            for some, side in zip(sides.values(), runs, strict=True)
        )
        memory = ", ".join(f"{peak(side):,.0f} MB" for side in runs)
        print_row(label, f"{theirs:,.0f}", f"{ours:,.0f}", f"{ours / theirs:.0f}×", memory)
        ratios.append(ours / theirs)
    print_targets(chosen, at_least("detection against Presidio", min(ratios), 20, "×"))


if __name__ == "__main__":
    main()
