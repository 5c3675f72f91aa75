"""routingpy and pyvroom against the made-up town of stage.js, served on the loopback port that is given."""

import sys
from itertools import pairwise

import vroom
from routingpy import OSRM

address = f"127.0.0.1:{int(sys.argv[1])}"
places = [[8.0005, 47.0], [8.02, 47.0255], [8.003, 47.0095], [8.0285, 47.002]]

client = OSRM(base_url=f"http://{address}")
route = client.directions(places[:2], steps=True, annotations=True, overview="full", radiuses=[50, 50])
matrix = client.matrix(places)
assert abs(matrix.durations[0][1] - route.duration) <= 1 and abs(matrix.distances[0][1] - route.distance) <= 1
assert len(route.geometry) > 40 and len(client.directions(places[:2], alternatives=2)) == 3

problem = vroom.Input(servers={"car": address}, geometry=True)
problem.add_vehicle(vroom.Vehicle(1, start=places[0], end=places[0]))
problem.add_job([vroom.Job(number, location=place) for number, place in enumerate(places) if number])
summary = problem.solve(exploration_level=1, nb_threads=1).summary
tours = [[0, 2, 1, 3, 0], [0, 3, 1, 2, 0]]
best = min(sum(matrix.durations[a][b] for a, b in pairwise(tour)) for tour in tours)
assert summary.unassigned == 0 and abs(summary.duration - best) <= 4, (summary.duration, best)
