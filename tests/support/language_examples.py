"""Small programs on classes, generators, exceptions and scopes, which the generated ones do not reach."""

EXAMPLES = """
class A:
    def __lt__(self, other): return "lt"
    def __gt__(self, other): return "gt"
    def __radd__(self, other): return NotImplemented
    def __rmul__(self, other): return "rmul"
    def __format__(self, spec): return "<" + spec + ">"
A() < A(), 1 < A(), "a" * A(), [1] * A(), f"{A()}{A():x}"
---
class A:
    def __init__(self, n): self.n = n
    def __eq__(self, other): return self.n == other.n
    def __hash__(self): return self.n
A(1) != A(1), A(1) in [A(1)], len({A(1), A(1), A(2)}), {A(1): 2}[A(1)]
---
class A:
    def __eq__(self, other): return True
hash(A())
---
class A:
    @property
    def broken(self): return 1 // 0
hasattr(A(), "broken")
---
class A:
    @property
    def absent(self): raise AttributeError
getattr(A(), "absent", 1), callable(A), callable(A()), callable(len), callable(A().__init__)
---
class A:
    def name(self): return "A"
    @classmethod
    def make(cls): return cls()
class B(A):
    def name(self): return "B" + super().name()
    @classmethod
    def make(cls): return super().make()
class C(A):
    def name(self): return "C" + super().name()
class D(B, C): pass
D.make().name(), [each.__name__ for each in D.__mro__]
---
def make(n):
    class A:
        def get(self): return n
    class B(A):
        def get(self): return super().get() + 1
    return B
[make(n)().get() for n in range(3)]
---
class A(list):
    def total(self): return super(A, self).__len__()
A([1, 2]).total()
---
class A:
    size = 2
    doubles = [n * 2 for n in range(size)]
    either = 0 or size
    ordered = 1 < size < 3
    table = {}
    table["a"] = 0
    table["a"] += 1
[name for name in vars(A) if not name.startswith("_")], A.doubles
---
class A:
    def __init__(self): self.__n = 1
    def bump(self):
        self.__n += 1
        return vars(self)
A().bump()
---
class A:
    __slots__ = ("n",)
A().other = 1
0
---
class A:
    def __len__(self): return 0
    def __getitem__(self, at): return [1, 2][at]
    def __index__(self): return 1
bool(A()), list(A()), 2 in A(), "abc"[A()], [1, 2][A()], range(A())
---
class A:
    def __iadd__(self, other): return "in place"
    def __neg__(self): return "neg"
    def __round__(self, places=None): return places
    def __call__(self, *args, **named): return args, named
a = A(); a += 1
a, -A(), round(A()), round(A(), 2), A()(1, b=2)
---
class A: pass
a = A(); a.n = 1
delattr(a, "n"), type("X", (), {}).__qualname__, staticmethod(abs)(-1), A.__name__, True.numerator
---
class Problem(Exception):
    def __init__(self, n):
        super().__init__("bad", n)
        self.n = n
repr(Problem(1)), str(Problem(1)), Problem(1).args, str(KeyError("a")), repr(ValueError()), str(ValueError(None))
---
try:
    assert False
except AssertionError as error:
    found = error.args
found
---
try:
    try: 1 // 0
    except ZeroDivisionError as error: raise KeyError(1) from error
except LookupError as error:
    found = type(error.__cause__).__name__, type(error.__context__).__name__
found
---
try: {}[1]
except KeyError:
    try: 1 // 0
    except ZeroDivisionError: pass
    raise
0
---
seen = []
for n in range(3):
    try:
        if n: continue
    except KeyError: pass
    else: seen.append(n)
seen
---
def f():
    for n in range(3):
        try: return n
        finally:
            if n < 2: continue
f()
---
def f():
    total = 0
    while True:
        got = yield total
        if got is None: return total
        total += got
def g():
    yield (yield from f())
steps = g()
next(steps), steps.send(2), steps.send(3), next(steps), next(steps, "end")
---
seen = []
def f():
    try: yield 1
    except KeyError: yield 2
    finally: seen.append("closed")
steps = f()
next(steps), steps.throw(KeyError), steps.close(), seen, list(steps)
---
def f():
    yield next(iter([]))
list(f())
---
def f():
    yield 1
    return 5
steps = f(); list(steps)
list(steps), next(steps, 0), list(steps)
---
steps = (next(steps) for n in [1])
list(steps)
---
steps, seen = (1 // n for n in [1, 0, 1]), []
try: seen += steps
except ZeroDivisionError: pass
list(steps), next(steps, "end")
---
steps = (n for n in [None, 0, False, 3, 4, 5])
first = [next(steps, 9) for _ in range(3)]
for n in steps: break
first, any(steps), list(steps), next(steps, None)
---
steps = iter([1, 2, 3, 4])
for n in steps: break
2 in steps, list(steps), list(iter([3, 2, 1].pop, 2))
---
max(*map(int, ["x"]))
---
all(1 // n for n in [1, 0])
---
n = 5
def get(): return n
[get() for n in range(2)], n, [n for n in [n, n]], [[n for n in range(n)] for n in range(3)]
---
[f() for f in [lambda: n for n in range(3)]]
---
found = [last := n for n in range(3)], any((seen := n) > 0 for n in range(3))
found, last, seen
---
def f():
    if False: n = 1
    return n
f()
---
n = 1
del n
n
---
def f():
    n = 0
    def bump():
        if True:
            nonlocal n
        n += 1
    bump()
    return n
f()
---
def f():
    n = 0
    def bump():
        nonlocal n
        try: n += 1
        finally: n += n
    bump()
    return n
f()
---
def f(a, b=[], /, *rest, c=2, **named):
    b.append(a)
    return a, b, rest, c, named
f(1), f(2, c=3, a=4), f(*"abc", **{"2": 1, "constructor": 2})
---
def f(constructor, toString=1, *, valueOf=2): return constructor, toString, valueOf
f(1), f(constructor=2, valueOf=3), f(**{"constructor": 3})
---
def f(arguments, this, new=1, *, function=2): return arguments, this, new, function
f(1, 2), dict(length=1, name=2)
---
def f(n): return f(n + 1)
f(0)
---
def kind(value):
    match value:
        case None as nothing: return nothing
        case bool(flag): return "flag", flag
        case int(n) as whole if n > 1: return n, whole
        case "a" | "b": return "letter"
        case {"n": n, **rest} as all: return n, rest, all
        case [first, *middle, last]: return first, middle, last
        case []: return "empty"
        case float() | str(): return "other"
[kind(each) for each in (None, True, 2, 1, "b", "ab", {"n": 1, "m": 2}, (1, 2, 3), [], 1.5, range(2))]
---
class P:
    __match_args__ = ("x", "y")
    def __init__(self, x, y): self.x, self.y = x, y
match P(0, 2):
    case P(1, y): found = 1
    case P(0, y=y): found = (lambda: y)()
found
---
table = {1: 1}
for key in table: table[key + 1] = 1
0
---
table = {"a": 1, "b": 2}
for key in table: del table[key]
0
---
items = [1, 2, 3, 4]
for item in items: items.remove(item)
items
---
members = {1, 2}
for member in members: members.add(member + 9)
0
---
wounds, dice = {}, [2, 5]
wounds[dice.pop(0)] = dice.pop(0)
wounds
---
dice = [1, 2]
dict(**{"a": dice.pop()}, b=dice.pop())
---
dice = [3, 7]
f"{dice.pop():{dice.pop()}}", f"{dice=}", f"{1.5:{chr(123)}^7}"
---
class M:
    def keys(self): return ["a"]
    def __getitem__(self, key): return 1
{**M()}, dict(M()), dict(**M())
---
7.5 // 2, -2.25 % 0.8, 1_0, 0x1F, 1e400, 2 ** -1, "a" "b" * 2, {1: 2, "a\\n": 3}["a" + chr(10)]
---
list({3, 11, 19, 27, 35, -1}), [n for n in {8, 0}], list({10, 9})
---
b"a\\x00" + bytes([255]), b"ab"[0], (258).to_bytes(2, "big"), int.from_bytes(b"\\x01\\x02", "big"), 1j * 1j, abs(3 + 4j)
---
isinstance(True, int | str), issubclass(bool, (str, int)), type(None).__name__, repr(int), repr(len), repr(...)
---
class A:
    size = 1
    def twice(self): return 2 * self.size
    @property
    def half(self): return self.size / 2
class B(A): pass
b = B()
seen = [b.size, b.twice(), b.half]
A.size = 4
seen += [b.size, b.twice(), b.half]
b.size, b.twice = 6, lambda: "its own"
B.size = property(lambda self: 8)
seen + [b.size, b.twice(), b.half, vars(b)["size"]]
---
class Plain(dict):
    def __getitem__(self, key): return 0
class Backward(dict):
    def __iter__(self): return reversed(list(super().keys()))
    def keys(self): return list(self)
both = Plain(a=1, b=2), Backward(a=1, b=2)
[({**each}, dict(**each), (lambda **given: given)(**each), {} | each) for each in both]
---
def told(action):
    try: action()
    except Exception as error: return type(error).__name__, len(error.args), str(error) == error.args[0]
class A: pass
slips = [lambda: A().a, lambda: A.a, lambda: None.a(), lambda: "".a, lambda: delattr(A(), "a"), lambda: absent]
slips += [lambda: [][0], lambda: int("a"), lambda: 1 // 0, lambda: 1 + "", lambda: A(1), lambda: __import__("absent")]
[told(slip) for slip in slips]
""".strip().split("\n---\n")
