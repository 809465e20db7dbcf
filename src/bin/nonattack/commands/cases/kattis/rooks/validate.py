#!/usr/bin/env python3
"""Exits with 42 if the input is legal, and with 43 if it is not."""
import re
import sys


def require(holds):
    if not holds:
        sys.exit(43)


lines = sys.stdin.buffer.read().decode("latin-1").split("\n")
require(lines[-2:] == ["-1 -1", ""])
lines, cases = lines[:-2], 0
while lines:
    require(re.fullmatch("[1-9] [1-9]", lines[0]))
    n, k = map(int, lines[0].split())
    rows, lines, cases = lines[1:n + 1], lines[n + 1:], cases + 1
    require(k <= n <= @MAX_N@ and len(rows) == n)
    require(all(re.fullmatch("[#.]{%d}" % n, row) for row in rows))
    require(all("#" in line for line in rows + list(zip(*rows))))
require(1 <= cases <= 100)
sys.exit(42)
