"""Checks of arguments' types, whose errors name the argument."""


def require(value: object, kind: type, name: str) -> None:
    """Raises `TypeError` unless the argument called `name` is a `kind`."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
