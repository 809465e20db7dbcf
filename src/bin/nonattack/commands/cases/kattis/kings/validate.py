#!/usr/bin/env python3
"""Exits with 42 if the input is legal, and with 43 if it is not."""
import re
import sys

line = re.fullmatch(rb"([1-9][0-9]?) (0|[1-9][0-9]{0,2})\n", sys.stdin.buffer.read())
is_legal = line and int(line[1]) <= @MAX_N@ and int(line[2]) <= int(line[1]) ** 2
sys.exit(42 if is_legal else 43)
