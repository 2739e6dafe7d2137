"""Runs every benchmark beside its peer, at the usual size and at ten times that, and writes one report."""

import argparse
import os
import platform
import subprocess
import sys
import time
from pathlib import Path

from measuring import HERE, LAUNCHER, memory_megabytes
from targets import MET, MISSED

NAMES = sorted(file.name.removesuffix("_speed.py") for file in HERE.glob("*_speed.py"))
# It scores a fixed corpus.
ONE_SIZE = {"pii_text"}


def output_of(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    return (done.stdout or done.stderr).strip().partition("\n")[0]


def machine() -> str:
    details = Path("/proc/cpuinfo").read_text().splitlines() if Path("/proc/cpuinfo").exists() else []
    models = [line.partition(":")[2].strip() for line in details if line.startswith("model name")]
    java = Path(os.environ["JAVA_HOME"], "bin/java") if "JAVA_HOME" in os.environ else "java"
    return (
        f"{os.cpu_count()} cores of {models[0] if models else platform.machine()}, {memory_megabytes() / 1024:.0f} GB,"
        f" {output_of(java, '--version')}, Python {platform.python_version()}"
    )


def run(name: str, scale: float, rounds: int, keep: Path | None, result: Path) -> None:
    """The result appears only when the run is whole. What a failed one printed stays beside it."""
    flags = [] if name in ONE_SIZE else ["--scale", str(scale), "--rounds", str(rounds)]
    if flags and keep:
        flags += ["--keep", str(keep)]
    unfinished, start = result.with_suffix(".failed"), time.perf_counter()
    with unfinished.open("w") as printed:
        status = subprocess.run([HERE / "run", name, *flags], stdout=printed).returncode
        commit = output_of("git", "-C", HERE, "describe", "--always", "--dirty")
        minutes = (time.perf_counter() - start) / 60
        printed.write(f"\nRounds: {rounds}. Commit {commit}, {minutes:.1f} minutes, on {machine()}.\n")
    if status == 0:
        unfinished.rename(result)


def report(results: dict[str, Path]) -> str:
    texts = {title: file.read_text() for title, file in results.items() if file.exists()}
    lines = [line for text in texts.values() for line in text.splitlines()]
    summary = [f"- Failed: {title}" for title in results if title not in texts]
    summary += [line for verdict in (MISSED, MET) for line in lines if line.startswith(verdict)]
    sections = (f"## {title}\n\n{text}" for title, text in texts.items())
    return "\n".join(["# Benchmarks\n", *summary, "", *sections])


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run all", description=__doc__)
    parser.add_argument("--only", choices=NAMES, nargs="+", default=NAMES, metavar="NAME", help=", ".join(NAMES))
    parser.add_argument("--scale", type=float, nargs="+", default=[1, 10], help="multiples of the usual size")
    parser.add_argument("--rounds", type=int, help="3 up to the usual size and 1 above it, by default")
    parser.add_argument("--output", type=Path, default=HERE.parent / "target/bench", help="the results' folder")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the estates between runs")
    parser.add_argument("--resume", action="store_true", help="keep the results that the folder has")
    chosen = parser.parse_args()
    chosen.output.mkdir(parents=True, exist_ok=True)
    subprocess.run([LAUNCHER, "--version"], check=True, stdout=subprocess.DEVNULL)
    results = {}
    for scale in chosen.scale:
        for name in (name for name in chosen.only if scale == 1 or name not in ONE_SIZE):
            title = f"{name}, {scale:g}×"
            result = results[title] = chosen.output / f"{name}-{scale:g}x.md"
            if not (chosen.resume and result.exists()):
                print(f"Running {title}", file=sys.stderr, flush=True)
                result.unlink(missing_ok=True)
                run(name, scale, chosen.rounds or (3 if scale <= 1 else 1), chosen.keep, result)
    (chosen.output / "report.md").write_text(text := report(results))
    print(text)
    sys.exit(not all(result.exists() for result in results.values()))


if __name__ == "__main__":
    main()
