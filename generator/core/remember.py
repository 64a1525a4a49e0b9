"""A cache that belongs to one object, and goes when that object does."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from types import MethodType
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])
_MOST_KEPT = 2048  # so that memory does not grow with a huge party


def remembered(method: Method) -> Method:
    """Works a method out once for each object and set of arguments."""

    def own_cache(self: object) -> object:
        return lru_cache(_MOST_KEPT)(MethodType(method, self))

    return cast(Method, cached_property(own_cache))
