"""Remember what was computed from large models, without keeping those in memory."""

import weakref
from collections.abc import Callable
from functools import lru_cache, update_wrapper
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


def cached_while_alive(maxsize: int) -> Callable[[Function], Function]:
    """An `lru_cache` for each first argument, which goes when that argument does.

    For that to happen, a result must not refer to the first argument.
    """

    def decorate(function: Function) -> Function:
        caches = weakref.WeakKeyDictionary[Any, Callable[..., Any]]()

        def cached(owner: Any, *arguments: Any) -> Any:
            if owner not in caches:
                weak = weakref.ref(owner)
                caches[owner] = lru_cache(maxsize)(lambda *rest: function(weak(), *rest))
            return caches[owner](*arguments)

        return cast(Function, update_wrapper(cached, function))

    return decorate
