"""Counts the tasks of a suite that oneloop and its peers solve in 10 CPU seconds on one thread.

It needs `pip install up-fast-downward==1.0.0 up-symk==1.7.0`. Every plan is validated, and optimal costs are
checked equal. Each run is kept in the results file, so an interrupted count goes on where it stopped.
"""

import argparse
import csv
import importlib.util
import json
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

SECONDS = 10
MEMORY = 6 << 30


@dataclass(frozen=True)
class Task:
    track: str
    domain: Path
    problem: Path

    @property
    def name(self) -> str:
        return f"{self.problem.parent.name}/{self.problem.stem}"


@dataclass(frozen=True)
class Planner:
    track: str
    before: list[str]
    after: list[str]
    is_anytime: bool = False


@dataclass(frozen=True)
class Run:
    planner: str
    task: str
    cost: float | None
    seconds: float
    search_seconds: float | None


def driver(package: str, folder: str) -> list[str]:
    """The start of a command for Fast Downward or its descendant SymK."""
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        sys.exit(f"{package} is not installed")
    script = Path(spec.origin).with_name(folder) / "fast-downward.py"
    # The driver rounds what its translator leaves down to whole seconds. Runs over the limit are dropped later.
    return [sys.executable, str(script), "--plan-file", "plan", "--overall-time-limit", str(SECONDS + 1)]


def planners(oneloop: Path, release: Path | None) -> dict[str, Planner]:
    downward, symk = driver("up_fast_downward", "downward"), driver("up_symk", "symk")
    solve = ["plan", "solve", "--json", "--threads", "1", "--plan-file", "plan"]
    every = {
        "oneloop": Planner("first", [str(oneloop), *solve], []),
        "lama-first": Planner("first", [*downward, "--alias", "lama-first"], []),
        "oneloop --optimal": Planner("optimal", [str(oneloop), *solve], ["--optimal"]),
        "symk": Planner("optimal", symk, ["--search", "sym_bd()"]),
        "lmcut": Planner("optimal", downward, ["--search", "astar(lmcut())"]),
        "oneloop --improve": Planner("first", [str(oneloop), *solve], ["--improve"], is_anytime=True),
        "lama": Planner("first", [*downward, "--alias", "lama"], [], is_anytime=True),
    }
    if release:
        every["release"] = Planner("first", [str(release), *solve], [])
        every["release --optimal"] = Planner("optimal", [str(release), *solve], ["--optimal"])
    return every


def limit(process: int, is_ours: bool) -> None:
    resource.prlimit(process, resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.prlimit(process, resource.RLIMIT_CORE, (0, 0))
    if is_ours:
        resource.prlimit(process, resource.RLIMIT_CPU, (SECONDS, SECONDS))


def validated_cost(oneloop: Path, task: Task, plan: Path) -> float:
    command = [oneloop, "plan", "validate", "--json", task.domain, task.problem, plan]
    verdict = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    if not verdict["valid"]:
        sys.exit(f"{task.name}: {verdict['error']}")
    return float(verdict["cost"])


def run(name: str, planner: Planner, task: Task, oneloop: Path) -> Run:
    is_ours = planner.before[0] != sys.executable
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w+") as log:
        process = subprocess.Popen(
            [*planner.before, task.domain, task.problem, *planner.after],
            cwd=folder,
            stdout=log,
            stderr=subprocess.DEVNULL,
        )
        limit(process.pid, is_ours)
        usage = os.wait4(process.pid, 0)[2]
        seconds = usage.ru_utime + usage.ru_stime
        # A peer that is stopped while it writes leaves a plan without the last line.
        plans = [plan for plan in Path(folder).glob("plan*") if "; cost" in plan.read_text()]
        is_in_time = planner.is_anytime or seconds <= SECONDS
        cost = min((validated_cost(oneloop, task, plan) for plan in plans if is_in_time), default=None)
        log.seek(0)
        text = log.read()
    if is_ours and cost is not None and planner.track == "optimal" and not json.loads(text)["optimal"]:
        cost = None
    searched = re.findall(r'(?:"search_seconds":|Total time: )([\d.e+-]+)', text)
    return Run(name, task.name, cost, seconds, float(searched[-1]) if searched else None)


def compare(ours: dict[str, Run], theirs: dict[str, Run], track: str) -> str:
    """Geometric means over the tasks that both solve."""
    both = [(ours[task], theirs[task]) for task in ours.keys() & theirs.keys()]
    if not both:
        return "no task in common"
    if track == "optimal" and (wrong := [a.task for a, b in both if a.cost != b.cost]):
        sys.exit(f"optimal costs differ on {wrong}")
    costs = [a.cost / b.cost for a, b in both if a.cost and b.cost]
    whole = [b.seconds / a.seconds for a, b in both]
    search = [b.search_seconds / a.search_seconds for a, b in both if a.search_seconds and b.search_seconds]
    means = [f"{statistics.geometric_mean(ratios):.2f}" if ratios else "-" for ratios in (costs, whole, search)]
    return (
        f"{len(ours)} against {len(theirs)} solved; on the {len(both)} that both solve, cost {means[0]},"
        f" whole process {means[1]}x, search alone {means[2]}x; only theirs: {sorted(theirs.keys() - ours.keys())}"
    )


def report(runs: list[Run], every: dict[str, Planner]) -> None:
    solved = {name: {r.task: r for r in runs if r.planner == name and r.cost is not None} for name in every}
    kinds = {name: (planner.track, planner.is_anytime) for name, planner in every.items()}
    ours = {kinds[name]: name for name in every if name.startswith("oneloop")}
    for peer, kind in kinds.items():
        if peer != ours[kind]:
            print(f"{ours[kind]} beside {peer}: {compare(solved[ours[kind]], solved[peer], kind[0])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path, help="a table of track, domain_file and problem_file")
    parser.add_argument("--oneloop", type=Path, default=Path("target/release/oneloop"))
    parser.add_argument("--release", type=Path, help="an earlier oneloop, to count too")
    parser.add_argument("--results", type=Path, default=Path("target/planners.jsonl"))
    parser.add_argument("--only", nargs="*", metavar="PLANNER", help="run these alone")
    options = parser.parse_args()
    oneloop, folder = options.oneloop.resolve(), options.suite.resolve().parent
    every = planners(oneloop, options.release and options.release.resolve())
    rows = csv.DictReader(options.suite.read_text().splitlines(), delimiter="\t")
    tasks = [Task(row["track"], folder / row["domain_file"], folder / row["problem_file"]) for row in rows]

    options.results.touch()
    runs = [Run(**json.loads(line)) for line in options.results.read_text().splitlines()]
    for task in tasks:
        for name, planner in every.items():
            done = {r.planner: r for r in runs if r.task == task.name}
            is_wanted = planner.track == task.track and (options.only is None or name in options.only)
            # LAMA begins with `lama-first`, so only that one's tasks have two costs to compare.
            has_a_rival = "lama-first" in done and done["lama-first"].cost is not None
            if is_wanted and name not in done and (has_a_rival or not planner.is_anytime):
                runs.append(run(name, planner, task, oneloop))
                with options.results.open("a") as results:
                    print(json.dumps(asdict(runs[-1])), file=results)
    report(runs, every)


if __name__ == "__main__":
    main()
