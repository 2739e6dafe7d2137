"""Presidio's side: its default recognisers and en_core_web_lg, in batches, which is its faster way."""

import json
import sys
import time
from pathlib import Path

import tldextract
from presidio_analyzer import AnalyzerEngine, BatchAnalyzerEngine

# Its email recogniser would download the list of public suffixes. The copy that tldextract ships serves instead.
tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)

given = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
engine = BatchAnalyzerEngine(AnalyzerEngine())
engine.analyze_iterator(given["warm_up"], language="en", batch_size=256)
start = time.perf_counter_ns()
found = engine.analyze_iterator(given["texts"], language="en", batch_size=256)
nanoseconds = time.perf_counter_ns() - start
spans = [[[each.entity_type, each.start, each.end, each.score] for each in results] for results in found]
json.dump({"nanoseconds": nanoseconds, "spans": spans}, sys.stdout)
