"""JSON with one value gone wrong."""

from copy import deepcopy

LEFT_OUT = object()
ODD = [LEFT_OUT, None, True, -1, 0, 1, 2, 500, 10**30, 1.0, 1.5, [], {}, [[]]]
ODD += ["", "g", "e", "anna", "\ud800", "removed", "tie"]


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


def changed(data, path, value):
    place = data = deepcopy(data)
    for key in path[:-1]:
        place = place[key]
    if value is LEFT_OUT:
        del place[path[-1]]
    else:
        place[path[-1]] = value
    return data
