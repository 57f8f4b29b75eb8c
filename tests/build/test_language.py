"""The language and its built-in types give CPython's answers, and each correction of Brython is still needed."""

import pytest

from seneschal_build.brython.worker_scripts import CORRECTIONS, SPEED_UPS
from support.comparison import Comparison
from support.language_examples import EXAMPLES
from support.language_grids import GRIDS
from support.language_grids import PRELUDE as GRID_PRELUDE
from support.language_programs import MAKERS, PRELUDE, generated, statements

pytestmark = pytest.mark.slow

# For each correction, a program that Brython gets wrong without it.
WITNESSES = {
    "assignment-order": "wounds, dice = {}, [2, 5]\nwounds[dice.pop()] = dice.pop()\nwounds",
    "class-bodies": "class A:\n    n = 0 or 1\n[name for name in vars(A) if name[0] != '_']",
    "comprehension-scopes": "[f() for f in [lambda: n for n in range(3)]]",
    "constant-sets": "list({3, 27, 69})",
    "constants": "-2.25 % 0.8, 0.3 % 0.1, 2.25 % 1e400",
    "formatted-values": "dice = [3, 7]\nf'{dice.pop():{dice.pop()}}'",
    "keyword-order": "dict(**{'a': 1}, b=2)",
    "mapping-displays": "{**[]}",
    "nonlocal-names": "n = 0\ndef f():\n nonlocal n\n try:\n  if n == 0: n = n + 1\n finally: pass\nf(), n",
    "pattern-captures": "n = 0\nmatch [1, 2]:\n    case [n, 3]: pass\nn",
    "string-literals": r"""eval(r'''R"\"", r'\'\n', B"a" ''')""",
    "syntax-errors": "try: exec('a = 1\\n b = 2\\nc = 3')\nexcept SyntaxError as error: n = error.lineno\nn",
    "try-statements": "for n in [1]:\n    try: continue\n    except KeyError: pass\n    else: n = 2\nn",
    "all": "all(1 // n for n in [0])",
    "closures": "n = 1\nf = lambda: n\ncell = f.__closure__[0]\nn = 2\ncell.cell_contents += 1\nf()",
    "conversions": "f'{None}'",
    "dict-keys": "list({'b': 1, '2': 2})",
    "method-calls": "class A:\n    def __getattribute__(self, name): return str\n    def go(self): return 1\nA().go()",
    "text-length": "len('🎲'.strip())",
    "apparent-classes": "class A:\n    __class__ = property(lambda self: int)\nisinstance(A(), int)",
    "attributes": "[].__hash__",
    "classes": "type('X', (), {}).__qualname__",
    "dict-methods": "{'a': 1, 'b': 'c'}.values()",
    "encoding": "'🎲'.encode()",
    "exceptions": "ValueError(1, 2)",
    "floats": "2.5 // 0",
    "format-fields": "'{0[a b]}'.format({'a b': 1})",
    "format-specifiers": "f'{1500:08,} {1 / 8:.0%} {100.0:.3} {1000000:_}'",
    "generator-steps": "list(next(iter([])) for n in [1])",
    "generators": "(n for n in [1]).close()",
    "integers": "1 << -1",
    "iterators": "list(zip())",
    "lists": "items = [1]\nitems *= 0\nitems",
    "number-parsing": "float('0x10')",
    "operators": "n = 1\nn /= 0\nn",
    "patterns": "match 1:\n    case int(n) as whole: pass\nwhole",
    "percent-formatting": "'%.1s %+06.1f' % ('ab', 0.25)",
    "powers": "10.0 ** 400",
    "ranges": "bool(range(0))",
    "reductions": "class A:\n    def __radd__(self, other): raise StopIteration\nsum([A()])",
    "rounding": "round(0.35, 1), round(2500, -2)",
    "sets": "list(set([10, 9, -1]))",
    "sorting": "sorted([1, 6**25])",
    "text-characters": "'²'.isdigit(), 'ß'.casefold()",
    "text-positions": "'ab'.center(5, '*')",
    "text-splitting": "'🎲a,b'.partition(',')",
}
# These are for Seneschal's own code. What house packs load covers the same ground.
OVERLAPS = {"text-length": ["text-positions"], "dict-keys": [SPEED_UPS]}


@pytest.fixture(scope="module", params=[[], [SPEED_UPS]], ids=["with speed-ups", "without speed-ups"])
def comparison(request):
    with Comparison(without=request.param) as comparison:
        yield comparison


@pytest.mark.parametrize("name", GRIDS)
def test_the_built_in_types_agree_on_their_edge_values(comparison, name):
    programs, values = GRIDS[name]
    assert comparison.grid(programs, GRID_PRELUDE, **values)[:5] == []


@pytest.mark.parametrize("maker", MAKERS)
def test_generated_programs_agree(comparison, maker):
    assert comparison.programs(generated(maker, 40 if maker is statements else 200, seed=1), PRELUDE)[:5] == []


def test_written_programs_agree(comparison):
    assert comparison.programs([*EXAMPLES, *WITNESSES.values()]) == []


def test_the_compiler_in_the_browser_is_corrected_too(comparison):
    sources = [WITNESSES[file.stem].rpartition("\n") for file in sorted((CORRECTIONS / "compiler").iterdir())]
    sources = [f"def f():\n{body}\nreturn {last}".replace("\n", "\n ") for body, _, last in sources]
    assert comparison.programs(f"names = {{}}\nexec({source!r}, names)\nnames['f']()" for source in sources) == []


@pytest.mark.parametrize(
    ("literal", "cause"), [(r'"\N{BULLET}"', "Type the"), (r'f"\N{BULLET}"', "Type the"), (r'rf"\""', "rf string")]
)
def test_a_string_that_the_browser_cannot_read_is_refused_with_the_cause(comparison, literal, cause):
    program = f"try: said = eval({literal!r})\nexcept SyntaxError as error: said = error.msg\nsaid"
    [difference] = comparison.programs([program])
    assert cause in difference.browser


def test_a_set_of_text_keeps_the_order_of_insertion_unless_the_build_reverses_it(comparison):
    source = "def answers(): return [''.join({'c', 'a'} | set('db')), str(list({10, 9}))]"
    assert comparison.in_browser(source) == ["cadb", "[9, 10]"]
    comparison.v8.eval("globalThis.seneschalReversesSets = true")
    try:
        text, numbers = comparison.in_browser(source)
    finally:
        comparison.v8.eval("globalThis.seneschalReversesSets = false")
    assert (text != "cadb", sorted(text), numbers) == (True, list("abcd"), "[9, 10]")


def test_every_correction_has_a_witness():
    assert sorted(file.stem for file in CORRECTIONS.glob("*/*.mjs")) == sorted(WITNESSES)


@pytest.mark.brython
@pytest.mark.parametrize("name", WITNESSES)
def test_brython_still_needs_the_correction(name):
    with Comparison(without=[name, *OVERLAPS.get(name, [])]) as comparison:
        assert comparison.programs([WITNESSES[name]]), f"Brython may no longer need {name}.mjs."
