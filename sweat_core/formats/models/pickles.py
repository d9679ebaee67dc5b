"""Read a pickle as plain data.

A pickle is a program for a small stack machine. This one imports nothing and calls nothing: it
only writes down each call that the file asks for, as a `Call`. Python's own unpickler, even a
restricted one, allocates and hashes whatever the file tells it to.
"""

import math
import pickle
import pickletools
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sweat_core.errors import SweatError
from sweat_core.formats.files import STEP, File, truncated
from sweat_core.formats.models.arrays import NUMBER_TYPE, ByteReader
from sweat_core.formats.models.limits import MAX_NUMBERS, check_limit, damaged
from sweat_core.spelling import word_bytes, word_from

MAX_STEPS = 150_000_000  # gensim 3 takes about 25 a word
MAX_STEPS_PER_BYTE = 20  # a compressed pickle, too, must be as large as what it builds
MAX_STACK = 100_000  # real pickles add items 1,000 at a time
MAX_PICKLED_LINE = 256 * STEP

# What code that walks a pickle's contents meets when they are not as expected.
SURPRISES = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


@dataclass(eq=False, repr=False, slots=True)
class Call:
    """Record an object that was never built: its class or function, its arguments and its state."""

    name: str
    arguments: Any = ()
    state: Any = None
    items: dict[str, Any] | None = None


# Python's own table of the opcodes knows how to read each one's argument.
ARGUMENTS: dict[bytes, Callable[[Any], Any]] = {
    **{one.code.encode("latin-1"): one.arg.reader for one in pickletools.opcodes if one.arg},
    # Its reader of this one takes only ASCII.
    pickle.STRING: lambda source: source.readline()[1:-2].decode("unicode-escape"),
}
CONSTANTS: dict[bytes, Callable[[], object]] = {
    pickle.NONE: lambda: None,
    pickle.NEWTRUE: lambda: True,
    pickle.NEWFALSE: bool,
    pickle.EMPTY_TUPLE: tuple,
    pickle.EMPTY_LIST: list,
    pickle.EMPTY_SET: list,
    pickle.EMPTY_DICT: dict,
}
LITERALS = frozenset(
    {pickle.INT, pickle.BININT, pickle.BININT1, pickle.BININT2, pickle.LONG, pickle.LONG1}
    | {pickle.UNICODE, pickle.BINUNICODE, pickle.SHORT_BINUNICODE, pickle.BINUNICODE8}
    | {pickle.BINBYTES, pickle.SHORT_BINBYTES, pickle.BINBYTES8, pickle.FLOAT, pickle.BINFLOAT}
)
PUTS = {pickle.BINPUT, pickle.LONG_BINPUT, pickle.PUT}
GETS = {pickle.BINGET, pickle.LONG_BINGET, pickle.GET}
TUPLES = {pickle.TUPLE1: 1, pickle.TUPLE2: 2, pickle.TUPLE3: 3}


def read_pickle(file: File) -> Any:
    """Read a pickle as numbers, text, lists, tuples, dicts and `Call`s.

    Dicts keep only text keys.
    """
    limit = min(MAX_STEPS, MAX_STACK + MAX_STEPS_PER_BYTE * file.size)
    with file.open() as stream:
        machine = _Machine(ByteReader(stream, file.name))
        try:
            for _ in range(limit):
                if (code := stream.read(1)) == pickle.STOP:
                    machine.source.drain()
                    return machine.stack.pop()
                machine.step(code)
                if len(machine.stack) > MAX_STACK:
                    break
        except SweatError:
            raise
        except SURPRISES as error:
            raise damaged(file.name, "it starts as a Python pickle but is not one") from error
    raise SweatError(
        f"“{file.name}” is a pickle of more objects than the limit allows. "
        "Save the model in word2vec format instead."
    )


class _Machine:
    def __init__(self, source: ByteReader) -> None:
        self.source = source
        self.stack: list[Any] = []
        self.marks: list[int] = []
        self.memo: dict[int, Any] = {}

    def step(self, code: bytes) -> None:
        stack = self.stack
        argument: Any = ARGUMENTS[code](self) if code in ARGUMENTS else None
        if code in PUTS:
            self.memo[argument % 2**32] = stack[-1]
        elif code == pickle.MEMOIZE:
            self.memo[len(self.memo)] = stack[-1]
        elif code in GETS:
            stack.append(self.memo[argument])
        elif code in LITERALS:
            stack.append(argument)
        elif code in (pickle.STRING, pickle.SHORT_BINSTRING, pickle.BINSTRING):  # Python 2's bytes
            stack.append(word_from(argument.encode("latin-1")))
        elif code == pickle.BYTEARRAY8:
            stack.append(bytes(argument))
        elif code in CONSTANTS:
            stack.append(CONSTANTS[code]())
        elif code in TUPLES:
            stack.append(tuple(self._top(TUPLES[code])))
        elif code == pickle.GLOBAL:
            stack.append(_named(*argument.split(" ", 1)))
        else:
            self._assemble(code)

    def _assemble(self, code: bytes) -> None:
        stack = self.stack
        match code:
            case pickle.MARK:
                self.marks.append(len(stack))
                stack.append(None)  # so that marks count towards the stack's limit
            case pickle.SETITEM | pickle.SETITEMS:
                self._set(self._top(2) if code == pickle.SETITEM else self._marked())
            case pickle.REDUCE | pickle.NEWOBJ | pickle.NEWOBJ_EX:
                function, arguments, *_ = self._top(3 if code == pickle.NEWOBJ_EX else 2)
                if function.name == "copyreg._reconstructor":
                    function = arguments[0]
                stack.append(Call(function.name, arguments))
            case pickle.BUILD:
                state = stack.pop()
                stack[-1].state = state
            case pickle.APPEND | pickle.APPENDS | pickle.ADDITEMS:
                items = self._top(1) if code == pickle.APPEND else self._marked()
                if not isinstance(stack[-1], Call):
                    stack[-1].extend(items)
            case pickle.TUPLE | pickle.FROZENSET:
                stack.append(tuple(self._marked()))
            case pickle.LIST:
                stack.append(self._marked())
            case pickle.DICT:
                pairs = self._marked()
                stack.append({})
                self._set(pairs)
            case pickle.STACK_GLOBAL:
                stack.append(_named(*self._top(2)))
            case pickle.POP:
                stack.pop()
            case pickle.POP_MARK:
                self._marked()
            case pickle.PROTO | pickle.FRAME:
                pass
            case b"":
                raise truncated(self.source.name)
            case _:
                raise ValueError(code)

    def read(self, size: int) -> bytes:
        """Read exactly ``size`` bytes of the pickle.

        With `readline`, this is the stream that pickletools' argument readers are given.
        """
        check_limit(self.source.name, size, 4 * MAX_NUMBERS, "bytes in one array")
        return self.source.take(size)

    def readline(self) -> bytes:
        line = self.source.stream.readline(MAX_PICKLED_LINE)
        if not line.endswith(b"\n"):
            raise truncated(self.source.name)
        return line.replace(b"\r\n", b"\n")  # Python 2 on Windows wrote these as text

    def _top(self, count: int) -> list[Any]:
        return [self.stack.pop() for _ in range(count)][::-1]

    def _marked(self) -> list[Any]:
        start = self.marks.pop()
        items = self.stack[start + 1 :]
        del self.stack[start:]
        return items

    def _set(self, pairs: list[Any]) -> None:
        target = self.stack[-1]
        if isinstance(target, Call):
            target.items = target.items or {}
            target = target.items
        for key, value in zip(pairs[::2], pairs[1::2], strict=True):
            if (text := as_text(key)) is not None:
                target[text] = value


def _named(module: str, name: str) -> Call:
    return Call(".".join((module[:100], name[:100])).replace("copy_reg.", "copyreg."))


def as_text(value: Any) -> str | None:
    """Return a pickled word, however it was stored, or None for anything else."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return word_from(value)
    if isinstance(value, int):
        return str(value)
    if _is(value, "scalar"):
        dtype, data = value.arguments
        if dtype.arguments[0][0] == "U":
            return _bytes(data).decode("utf-32-le")
        return str(as_number(value))
    return None


def as_number(value: Any) -> Any:
    """Convert a pickled NumPy scalar to Python's, and return any other value as it is."""
    if not _is(value, "scalar"):
        return value
    dtype, data = value.arguments
    return np.frombuffer(_bytes(data), _number_type(dtype)).item()


def as_array(value: Call) -> NDArray[Any]:
    """Return a read-only view of a pickled array of numbers, whose shape must fit its bytes."""
    if _is(value, "_frombuffer"):
        data, dtype, shape, order = value.arguments[:4]
        by_column = order == "F"
    else:
        _, shape, dtype, by_column, data = value.state
    numbers = np.frombuffer(_bytes(data), _number_type(dtype))
    if len(shape) > 2 or math.prod(map(int.__index__, shape)) != len(numbers):
        raise ValueError("the shape does not fit the data")
    return numbers.reshape(shape, order="F" if by_column else "C")


def _is(value: object, function: str) -> bool:
    return isinstance(value, Call) and value.name.endswith(f".{function}")


def _number_type(dtype: Call) -> str:
    code = "".join((dtype.state[1], dtype.arguments[0]))
    if not re.fullmatch(NUMBER_TYPE, code):
        raise ValueError("not a type of number")
    return code


def _bytes(data: Any) -> bytes:
    if isinstance(data, Call):  # Python 3 writing for Python 2: _codecs.encode(text, "latin1")
        return data.arguments[0].encode("latin-1") if data.arguments else b""
    return data if isinstance(data, bytes) else word_bytes(data)
