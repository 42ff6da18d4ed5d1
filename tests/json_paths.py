"""Reading and changing one value of JSON data."""

import functools


def paths(data, prefix=()):
    """The path of every value in JSON data, the root's included."""
    yield prefix
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from paths(data[key], (*prefix, key))


def value_at(data, path):
    return functools.reduce(lambda inner, key: inner[key], path, data)


def with_value(data, path, value):
    """A copy of JSON data with `value` at `path`."""
    if not path:
        return value
    copy = data.copy()
    copy[path[0]] = with_value(data[path[0]], path[1:], value)
    return copy
