"""Cache results, and put off computing them until they are needed."""

import weakref
from collections.abc import Callable
from functools import update_wrapper
from threading import Lock
from typing import Any, Generic, TypeVar, cast

import cachetools

Function = TypeVar("Function", bound=Callable[..., Any])
Value = TypeVar("Value")


def cached_while_alive(
    maxsize: int, size: Callable[[Any], int] | None = None
) -> Callable[[Function], Function]:
    """Give each first argument an LRU cache of its own, which is freed along with that argument.

    It keeps no large model in memory, as long as no result refers to the first argument.
    ``maxsize`` is a number of results, or else the sum of their ``size``.
    """

    def decorate(function: Function) -> Function:
        caches = weakref.WeakKeyDictionary[Any, Callable[..., Any]]()

        def cached(owner: Any, *arguments: Any) -> Any:
            if owner not in caches:
                weak = weakref.ref(owner)
                remember = cachetools.cached(cachetools.LRUCache(maxsize, size), lock=Lock())
                caches[owner] = remember(lambda *rest: function(weak(), *rest))
            return caches[owner](*arguments)

        return cast(Function, update_wrapper(cached, function))

    return decorate


class Deferred(Generic[Value]):
    """This dataclass field takes a value, or a function that computes it when it is first read."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, instance: object, value: Value | Callable[[], Value]) -> None:
        vars(instance)[self._name] = value

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        if instance is None:
            return cast(Value, self)
        if callable(value := vars(instance)[self._name]):
            value = vars(instance)[self._name] = value()
        return value
