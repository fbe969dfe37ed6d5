from builtins import (
    _AsyncGenerator as AsyncGenerator,
    _AsyncIterable as AsyncIterable,
    _AsyncIterator as AsyncIterator,
    _Awaitable as Awaitable,
    _ContextManager as AsyncContextManager,
    _ContextManager as ContextManager,
    _Coroutine as Coroutine,
    _Generator as Generator,
    _Iterable as Collection,
    _Iterable as Iterable,
    _Iterable as Reversible,
    _Iterable as ValuesView,
    _Iterator as Iterator,
    _Mapping as Mapping,
    _MutableMapping as MutableMapping,
    _MutableSequence as MutableSequence,
    _Sequence as Sequence,
    _Set as AbstractSet,
    _Set as KeysView,
    _Set as MutableSet,
    dict as Dict,
    frozenset as FrozenSet,
    list as List,
    set as Set,
)
from collections import ChainMap, Counter, OrderedDict, defaultdict as DefaultDict, deque as Deque

class NamedTuple(tuple):
    _fields: tuple[str, ...]
    _field_defaults: dict
    def _asdict(self) -> dict: ...
    def _replace(self, **fields) -> Self: ...
    @classmethod
    def _make(cls, values) -> Self: ...
