"""oneloop beside OSRM: routes, preparing, serving and matching; and what profiles and exclusions cost. See docs/performance.md for the method.

Usage: beside_osrm.py routes|prepare|serve|match|travellers ONELOOP EXTRACT...
It needs `pip install osrm-bindings`, and the last three need wrk.
"""

import gzip
import json
import math
import os
import random
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import pairwise, product
from pathlib import Path
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, build_opener

SPEC = find_spec("osrm")
assert SPEC and SPEC.origin, "pip install osrm-bindings"
OSRM = Path(SPEC.origin).parent
ROUNDS = 3
# The process of each server, by its address.
SERVERS: dict[str, int] = {}
METRES_A_DEGREE = 111_195
OPENER = build_opener(ProxyHandler({}))


def output(*command: object) -> str:
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, check=True).stdout


def run(*command: object) -> tuple[float, float]:
    """The seconds and the peak megabytes of a program."""
    began = time.perf_counter()
    child = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, command
    return time.perf_counter() - began, usage.ru_maxrss / 1e3


def prepare_osrm(extract: Path) -> tuple[float, float]:
    first = run(OSRM / "bin/osrm-extract", "-p", OSRM / "share/profiles/car.lua", extract)
    second = run(OSRM / "bin/osrm-contract", extract.with_name("map.osrm"))
    return first[0] + second[0], max(first[1], second[1])


def get(url: str) -> bytes:
    try:
        with OPENER.open(url, timeout=60) as reply:
            return bytes(reply.read())
    except HTTPError as refusal:
        return refusal.read()


@contextmanager
def served(*command: object) -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    quiet = {**os.environ, "DISABLE_ACCESS_LOGGING": "1"}
    server = subprocess.Popen([*map(str, command), "--port", str(port)], stdout=subprocess.DEVNULL, env=quiet)
    try:
        for _ in range(600):
            try:
                get(f"http://127.0.0.1:{port}/nearest/v1/car/0,0?radiuses=unlimited")
                break
            except URLError:
                time.sleep(0.1)
        SERVERS[f"http://127.0.0.1:{port}"] = server.pid
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def osrm_routed(extract: Path) -> list[object]:
    limits = ["--max-table-size", 1000, "--max-matching-size", 1000]
    return [OSRM / "bin/osrm-routed", extract.with_name("map.osrm"), "--ip", "127.0.0.1", *limits]


def random_points(oneloop: str, extract: Path, count: int) -> list[str]:
    """Seeded `lon,lat` along roads that are connected to the bulk of the map."""
    drawn = extract.with_name("roads.geojson")
    west, south, east, north = json.loads(output(oneloop, "route", "info", extract, "--json"))["bounds"]
    lines: list[Any] = []
    for share in (0.5, 0.4, 0.6, 0.3, 0.7):
        start = f"--from={south + (north - south) * share},{west + (east - west) * share}"
        command = [oneloop, "route", "reach", str(extract), start, "--within", "1e9", "--geojson", str(drawn)]
        if subprocess.run(command, capture_output=True, check=False).returncode == 0:
            shapes = [feature["geometry"] for feature in json.loads(drawn.read_text())["features"]]
            lines = max(lines, [shape["coordinates"] for shape in shapes if shape["type"] == "LineString"], key=len)
    return [f"{(a[0] + b[0]) / 2:.6f},{(a[1] + b[1]) / 2:.6f}" for a, b, *_ in random.Random(1).choices(lines, k=count)]


def reverses(nodes: list[Any]) -> bool:
    return any(a == b for a, b in zip(nodes, nodes[2:]))


def routes(oneloop: str, extract: Path) -> str:
    prepare_osrm(extract)
    points = random_points(oneloop, extract, 400)
    pairs, queries = list(zip(points[::2], points[1::2])), extract.with_name("queries.csv")
    queries.write_text("from_lon,from_lat,to_lon,to_lat\n" + "".join(f"{a},{b}\n" for a, b in pairs))
    ours = map(json.loads, output(oneloop, "route", "solve", extract, "--queries", queries, "--json").splitlines())
    with served(*osrm_routed(extract)) as url:
        theirs = [json.loads(get(f"{url}/route/v1/car/{a};{b}?annotations=nodes")).get("routes", [{}])[0] for a, b in pairs]
    both = [(a, b) for a, b in zip(ours, theirs) if a["status"] == "solved" and b.get("duration")]
    times = statistics.median(a["duration_s"] / b["duration"] for a, b in both)
    lengths = statistics.median(a["distance_m"] / b["distance"] for a, b in both)
    own, other = sum(reverses(a["path"]) for a, _ in both), sum(reverses(b["legs"][0]["annotation"]["nodes"]) for _, b in both)
    return f"{len(both)} routes; median time {times - 1:+.1%} and length {lengths - 1:+.1%}; {own} turn round, and {other} of OSRM's"


def prepare(oneloop: str, extract: Path) -> str:
    command = [oneloop, "route", "prepare", extract, "--output", extract.with_name("index")]
    rounds = [(run(*command), prepare_osrm(extract)) for _ in range(ROUNDS)]
    ours, theirs = (sorted(side)[ROUNDS // 2] for side in zip(*rounds))
    return f"{theirs[0] / ours[0]:.1f}x; {ours[0]:.2f} s and {ours[1]:.0f} MB against {theirs[0]:.2f} s and {theirs[1]:.0f} MB"


def are_answered(*urls: str) -> bool:
    """A point on an island has no route, and a refusal is no work to time."""
    return all(b'"Ok"' in get(url) for url in urls)


def requests_a_second(url: str, paths: list[str], folder: Path) -> float:
    script, listed = folder / "paths.lua", ",".join(f'"{path}"' for path in paths)
    script.write_text(f"""p = {{{listed}}}; n = 0
init = function() for i = 1, #p do p[i] = wrk.format(nil, p[i]) end end
request = function() n = n % #p + 1; return p[n] end""")
    report = output("wrk", "-t1", "-c8", "-d2s", "-s", script, url)
    assert "Non-2xx" not in report, report
    return float(re.findall(r"Requests/sec:\s*(\S+)", report)[0])


def processor_seconds(url: str) -> float:
    """All that a server has used so far, in the kernel too."""
    fields = Path(f"/proc/{SERVERS[url]}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def processor_ratio(urls: list[str], before: list[float], answers: list[float]) -> float:
    """The second server's processor time for an answer, over the first's."""
    own, other = ((processor_seconds(url) - used) / count for url, used, count in zip(urls, before, answers))
    return other / own


def seconds(url: str) -> float:
    began = time.perf_counter()
    assert b'"Ok"' in get(url)
    return time.perf_counter() - began


def serve(oneloop: str, extract: Path) -> str:
    prepare_osrm(extract)
    points, rows = random_points(oneloop, extract, 4000), [""]
    with served(oneloop, "route", "serve", extract) as ours, served(*osrm_routed(extract)) as theirs:
        for options in ("overview=false", "overview=full&steps=true"):
            paths = [f"/route/v1/car/{a};{b}?{options}&generate_hints=false" for a, b in zip(points[::2], points[1::2])]
            paths = [path for path in paths if are_answered(ours + path, theirs + path)]
            before = [processor_seconds(url) for url in (ours, theirs)]
            rates = [[requests_a_second(url, paths, extract.parent) for url in (ours, theirs)] for _ in range(ROUNDS)]
            own, other = map(statistics.median, zip(*rates))
            work = processor_ratio([ours, theirs], before, [sum(side) for side in zip(*rates)])
            rows.append(f"route, {options}: {own / other:.1f}x, CPU {work:.1f}x; {own:.0f} against {other:.0f} a second")
        tables = [f"/table/v1/car/{';'.join(points[at : at + 500])}?annotations=duration,distance" for at in range(0, 3500, 500)]
        before = [processor_seconds(url) for url in (ours, theirs)]
        own, other = map(statistics.median, zip(*([seconds(url + table) for url in (ours, theirs)] for table in tables)))
        work = processor_ratio([ours, theirs], before, [1, 1])
        rows.append(f"table: {other / own:.1f}x, CPU {work:.1f}x; {own * 1e3:.0f} ms against {other * 1e3:.0f} ms")
    return "\n  ".join(rows)


def noisy_track(route: Any, spacing: float, noise: float, pick: random.Random) -> str:
    """A request for a fix every `spacing` metres along a route, and at its end, with their times and their error."""
    line, pace, fixes, driven = route["geometry"]["coordinates"], route["duration"] / route["distance"], [], 0.0
    squeeze = math.cos(math.radians(line[0][1]))
    for a, b in pairwise(line):
        length = math.hypot((b[0] - a[0]) * squeeze, b[1] - a[1]) * METRES_A_DEGREE
        while (ahead := len(fixes) * spacing) < driven + length:
            fixes.append(([a[axis] + (b[axis] - a[axis]) * (ahead - driven) / length for axis in (0, 1)], ahead))
        driven += length
    fixes.append((line[-1], driven))
    error = noise / METRES_A_DEGREE
    points = ";".join(f"{x + pick.gauss(0, error) / squeeze:.6f},{y + pick.gauss(0, error):.6f}" for (x, y), _ in fixes)
    times = ";".join(str(round(metres * pace)) for _, metres in fixes)
    return f"/match/v1/car/{points}?timestamps={times}&radiuses={';'.join([str(noise)] * len(fixes))}&generate_hints=false"


def segments(routes: list[Any]) -> dict[tuple[int, int], float]:
    """The metres that routes take of each segment between two OpenStreetMap nodes, in its direction."""
    metres: dict[tuple[int, int], float] = {}
    for leg in (leg["annotation"] for route in routes for leg in route["legs"]):
        for ends, length in zip(pairwise(leg["nodes"]), leg["distance"]):
            metres[ends] = metres.get(ends, 0) + length
    return metres


def shares(url: str, tracks: list[str], truths: list[dict[tuple[int, int], float]]) -> str:
    """How much of the true routes is found, and how much of what is found is not on them."""
    replies = [json.loads(get(f"{url}{track}&annotations=nodes,distance")) for track in tracks]
    both = [(truth, segments(reply.get("matchings", []))) for truth, reply in zip(truths, replies)]
    right = sum(length for truth, found in both for ends, length in truth.items() if ends in found)
    wrong = sum(length for truth, found in both for ends, length in found.items() if ends not in truth)
    return f"{right / sum(sum(truth.values()) for truth in truths):.1%} ({wrong / (right + wrong):.1%} false)"


def match(oneloop: str, extract: Path) -> str:
    prepare_osrm(extract)
    points, pick, rows = random_points(oneloop, extract, 400), random.Random(2), [""]
    with served(oneloop, "route", "serve", extract) as ours, served(*osrm_routed(extract)) as theirs:
        # The true routes are OSRM's, so ours gain nothing from sharing a profile with them.
        asked = (f"{theirs}/route/v1/car/{a};{b}" for a, b in zip(points[::2], points[1::2]))
        replies = (json.loads(get(f"{url}?overview=full&geometries=geojson&annotations=nodes,distance")) for url in asked)
        true = [route for reply in replies for route in reply.get("routes", []) if 2000 < route["distance"] < 40_000]
        truths = [segments([route]) for route in true]
        for noise, spacing in product((5, 20), (100, 500)):
            tracks = [noisy_track(route, spacing, noise, pick) for route in true]
            own, other = (shares(url, tracks, truths) for url in (ours, theirs))
            paths = [f"{track}&overview=full" for track in tracks if are_answered(ours + track, theirs + track)]
            rates = [[requests_a_second(url, paths, extract.parent) for url in (ours, theirs)] for _ in range(ROUNDS)]
            fast, slow = map(statistics.median, zip(*rates))
            speed = f"{fast / slow:.1f}x; {fast:.0f} against {slow:.0f} a second"
            rows.append(f"{len(true)} tracks, {noise} m, every {spacing} m: {own} against {other}; {speed}")
    return "\n  ".join(rows)


def megabytes(oneloop: str, extract: Path, *profiles: str) -> float:
    """The peak memory of a service that has started."""
    command = [oneloop, "route", "serve", str(extract), "--port", "0", *(f"--profile={name}" for name in profiles)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        assert server.stdout and server.stdout.readline()
        status = Path(f"/proc/{server.pid}/status").read_text()
        server.terminate()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1e3


def travellers(oneloop: str, extract: Path) -> str:
    points, profiles = random_points(oneloop, extract, 4000), ("car", "bike", "foot")
    with served(oneloop, "route", "serve", extract) as url:
        plain = [f"/route/v1/car/{a};{b}?overview=false" for a, b in zip(points[::2], points[1::2])]
        plain = [path for path in plain if are_answered(url + path, f"{url}{path}&exclude=motorway,toll")]
        sides = plain, [f"{path}&exclude=motorway,toll" for path in plain]
        rates = [[requests_a_second(url, paths, extract.parent) for paths in sides] for _ in range(ROUNDS)]
    without, with_one = map(statistics.median, zip(*rates))
    alone, together = max(megabytes(oneloop, extract, name) for name in profiles), megabytes(oneloop, extract, *profiles)
    return f"{with_one:.0f} routes a second with `exclude`, {without:.0f} without; {together:.0f} MB, the largest alone {alone:.0f}"


def main(work: str, oneloop: str, *extracts: str) -> None:
    measure = {"routes": routes, "prepare": prepare, "serve": serve, "match": match, "travellers": travellers}[work]
    for original in map(Path, extracts):
        with tempfile.TemporaryDirectory() as folder:
            is_packed = original.suffix == ".gz"
            extract = Path(folder) / ("map.osm" if is_packed else "map.osm.pbf")
            extract.write_bytes(gzip.decompress(original.read_bytes()) if is_packed else original.read_bytes())
            print(f"{original.name}: {measure(oneloop, extract)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
