"""Times `access diff` against a plain `check` of the same estate, whole process, and prints a Markdown table."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import estates
from measuring import LAUNCHER, estate, figures, measure, options, print_heading, print_row

USERS = 1_000

# Each as the text in access.yaml, and what replaces it.
CHANGES = {
    "a member joins a group": ("members: [user-0", "members: [user-1, user-0"),
    "every group sees more": ("sees: personal", "sees: sensitive"),
    "everyone's filter changes": ("current_user = ", "lower(current_user) = "),
}


def policy(tables: int) -> str:
    """A group for each area, and one for all users that reads every table through a filter by their own name."""
    areas = -(-tables // estates.TABLES_PER_NAMESPACE)
    lines = ["users:", *(f"  user-{user}: {{region: r{user % 7}}}" for user in range(USERS)), "groups:"]
    for area in range(areas):
        lines += [
            f"  team-{area}:",
            f"    members: [{', '.join(f'user-{user}' for user in range(area, USERS, areas))}]",
            "    grants:",
            f"      - {{domain: area_{area:03}, sees: personal}}",
            f'      - {{datasets: "lake:area_{(area + 1) % areas:03}.*", rows: "${{user.region}} <> \'r0\'"}}',
        ]
    lines += [
        "  staff:",
        '    members: "*"',
        '    grants: [{datasets: "*", sees: internal, rows: "current_user = ${user.name}"}]',
    ]
    return "\n".join(lines) + "\n"


def git(project: Path, *arguments: str) -> None:
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"]
    subprocess.run(["git", "-C", project, *identity, *arguments], check=True, capture_output=True)


def make(project: Path, tables: int) -> None:
    estates.make(project, tables, snapshots=0)
    estates.write(project / "governance/access.yaml", policy(tables))
    estates.write(project / ".gitignore", "catalog.db\nwarehouse/\n.cadastre/\n")
    git(project, "init")
    git(project, "add", "--all")
    git(project, "commit", "--message", "Start")


def main() -> None:
    chosen = options(__doc__)
    tables = chosen.size(10_000)
    print_heading("Change", "Datasets that differ", "`check`", "`access diff`", "Its peak memory")
    with estate(chosen.keep, f"access-diff-{tables}", partial(make, tables=tables)) as project:
        check = partial(measure, LAUNCHER, "-C", project, "check", "--format", "json", status=1)
        diff = partial(measure, LAUNCHER, "-C", project, "access", "diff", "HEAD", "--format", "json")
        # Untimed: it fills the caches for both.
        check()
        for name, (before, after) in CHANGES.items():
            estates.write(project / "governance/access.yaml", policy(tables).replace(before, after))
            checks, diffs = zip(*((check(), diff()) for _ in range(chosen.rounds)), strict=True)
            if not diffs[0].answer["changes"]:
                sys.exit(f"No change was found when {name}.")
            print_row(name, f"{diffs[0].answer['summary']['datasets']:,}", *figures(list(checks), list(diffs)))


if __name__ == "__main__":
    main()
