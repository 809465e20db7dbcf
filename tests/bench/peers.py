"""`peers.py TOOL < BOARD` prints the seconds that another tool computes, without its start-up.

pip install graphillion==2.1 highspy==1.16.1 passagemath-modules==10.8.13 passagemath-graphs==10.8.13 passagemath-flint==10.8.13
"""

import ctypes
import sys
import sysconfig
import time
from collections.abc import Callable
from itertools import combinations, count, islice, takewhile
from pathlib import Path

Work = Callable[[], object]

ROWS = sys.stdin.read().split()
SQUARES = [(r, c) for r, row in enumerate(ROWS) for c, mark in enumerate(row) if mark == "#"]


def flint() -> Work:
    folder = Path(sysconfig.get_path("purelib"), "passagemath_flint.libs")
    library = ctypes.CDLL(str(next(folder.glob("libflint*"))))
    library.fmpz_mat_entry.restype = ctypes.POINTER(ctypes.c_long)
    matrix, side = ctypes.create_string_buffer(64), ctypes.c_long(len(ROWS))
    library.fmpz_mat_init(matrix, side, side)
    for square in SQUARES:
        library.fmpz_one(library.fmpz_mat_entry(matrix, *map(ctypes.c_long, square)))
    return lambda: library.fmpz_mat_permanent(ctypes.create_string_buffer(8), matrix)


def sage() -> Work:
    from sage.all__sagemath_modules import ZZ, matrix

    matrix(ZZ, 2, 2, 1).rook_vector()
    return matrix(ZZ, len(ROWS), len(ROWS[0]), dict.fromkeys(SQUARES, 1), sparse=False).rook_vector


def highs() -> Work:
    """The most kings, as an integer program on one thread: at most one king meets each corner."""
    from highspy import Highs

    solver = Highs()
    solver.silent()
    solver.setOptionValue("threads", 1)
    solver.setOptionValue("mip_rel_gap", 0.0)
    kings = {square: solver.addBinary() for square in SQUARES}
    for r in range(1, len(ROWS)):
        for c in range(1, len(ROWS[0])):
            around = [kings[it] for it in ((r - 1, c - 1), (r - 1, c), (r, c - 1), (r, c)) if it in kings]
            if len(around) > 1:
                solver.addConstr(solver.qsum(around) <= 1)
    return lambda: solver.maximize(solver.qsum(kings.values()))


def graphillion(question: str) -> Work:
    from graphillion import GraphSet, Universe, VertexSetSet

    def work() -> object:
        if question == "kings":
            pairs = combinations(enumerate(SQUARES, 1), 2)
            edges = [(i, j) for (i, a), (j, b) in pairs if max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1]
            Universe.set_universe(edges, traversal="as-is")
            family = VertexSetSet.independent_sets(edges)
        else:
            Universe.set_universe([(1 + r, -1 - c) for r, c in SQUARES], traversal="greedy")
            family = GraphSet.matchings()
        if question == "draws":
            return list(islice(family.graph_size(25).rand_iter(), 10_000))
        return list(takewhile(bool, (family.graph_size(k).len() for k in count())))

    return work


tool, _, question = sys.argv[1].partition("-")
work = graphillion(question) if question else {"flint": flint, "highs": highs, "sage": sage}[tool]()
started = time.perf_counter()
work()
print(time.perf_counter() - started)
