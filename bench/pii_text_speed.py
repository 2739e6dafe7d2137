"""Scores Cadastre and Presidio on presidio-research's labelled texts, and prints Markdown tables."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path

import recognising
from measuring import HERE, print_heading, print_row

# For each class of Cadastre's: the corpus's labels, and Presidio's entities.
CLASSES = {
    "card": ({"CREDIT_CARD"}, {"CREDIT_CARD"}),
    "phone": ({"PHONE_NUMBER"}, {"PHONE_NUMBER"}),
    "email": ({"EMAIL_ADDRESS"}, {"EMAIL_ADDRESS"}),
    "bank_account": ({"IBAN_CODE"}, {"IBAN_CODE", "US_BANK_NUMBER"}),
    "government_id": ({"US_SSN", "US_DRIVER_LICENSE"}, {"US_SSN", "US_DRIVER_LICENSE", "US_ITIN", "US_PASSPORT"}),
    "ip_address": ({"IP_ADDRESS"}, {"IP_ADDRESS"}),
    "postcode": ({"ZIP_CODE"}, set()),
    "street_address": ({"STREET_ADDRESS"}, set()),
    "demographic": ({"AGE"}, set()),
    "person_name": ({"PERSON"}, {"PERSON"}),
}
# As in presidio-research's own evaluation. Cadastre's counterpart is to leave out what is only possible.
THRESHOLD = 0.4

Ranges = list[tuple[int, int]]


def overlapping(these: Ranges, those: Ranges) -> int:
    return sum(any(start < other_end and other_start < end for other_start, other_end in those) for start, end in these)


def labelled(text: dict, name: str) -> Ranges:
    return [(s["start_position"], s["end_position"]) for s in text["spans"] if s["entity_type"] in CLASSES[name][0]]


def ours(spans: list, name: str) -> Ranges:
    return [(start, end) for found, start, end, strength in spans if found == name and strength != "POSSIBLE"]


def theirs(spans: list, name: str) -> Ranges:
    return [(start, end) for found, start, end, score in spans if found in CLASSES[name][1] and score >= THRESHOLD]


def score(pairs: list[tuple[Ranges, Ranges]]) -> str:
    """Precision and recall. A span counts when it overlaps one of its class on the other side."""
    truths, founds = (sum(map(len, side)) for side in zip(*pairs, strict=True))
    precision = f"{sum(overlapping(found, truth) for truth, found in pairs) / founds:.2f}" if founds else "–"
    recall = f"{sum(overlapping(truth, found) for truth, found in pairs) / truths:.2f}" if truths else "–"
    return f"{precision} / {recall}"


def report(corpus: list[dict], sides: dict[str, tuple[Callable, list]], chosen: list[int]) -> None:
    print_heading("Class", "Spans", *sides)
    for name in CLASSES:
        truths = [labelled(corpus[index], name) for index in chosen]
        cells = [
            score([(truth, pick(spans[index], name)) for truth, index in zip(truths, chosen, strict=True)])
            for pick, spans in sides.values()
        ]
        print_row(f"`{name}`", str(sum(map(len, truths))), *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=HERE / "../../shared/corpus/pii-text/synth_dataset_v2.json")
    parser.add_argument("--model", type=Path, help="a NER model's folder, to score the installed plugin too")
    chosen = parser.parse_args()
    if not chosen.corpus.is_file():
        sys.exit(f"{chosen.corpus} does not exist. Give --corpus presidio-research's synth_dataset_v2.json.")
    corpus = json.loads(chosen.corpus.read_text(encoding="utf-8"))
    texts = [each["full_text"] for each in corpus]
    if any(ord(character) > 0xFFFF for text in texts for character in text):
        sys.exit("The corpus has characters that Java counts twice, so the offsets would not agree.")
    sides = {
        "Presidio": (theirs, recognising.presidio(texts, []).answer["spans"]),
        "Cadastre": (ours, recognising.cadastre(texts, []).answer["spans"]),
    }
    if chosen.model:
        sides["With NER"] = (ours, recognising.cadastre(texts, [], chosen.model).answer["spans"])
    print("All templates\n")
    report(corpus, sides, list(range(len(corpus))))
    print("\nOdd templates, which no rule was written from\n")
    report(corpus, sides, [index for index, each in enumerate(corpus) if each["template_id"] % 2])


if __name__ == "__main__":
    main()
