"""Clues for a given Latin square, chosen so that one level of reasoning finishes it and the level below does not.

Idea. A design is solved hundreds of times, so it has no model: each cell is a mask of digits. The reasoning is a part
of the logic kernel's on LATIN_LADDER. It lacks confinements of three or more, those between lines and regions, and the
kinds' hint rules. So a design is never harder than asked, but where one of those counts it may be too easy, and
the logic kernel has to judge it.

Layout. A cell is its place in reading order, and the digit d is bit d - 1. A `reach` is SINGLES, PAIRS, or the waves
that a trial may take. marks.pxi propagates, reasoning.pxi has pairs, trials and a search, thinning.pxi drops givens
and signs, cutting.pxi cuts cages, and targets.pxi unrolls a Calcudoku cage for the logic kernel.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from bits cimport bit_count, highest_bit, lowest_bit, without_lowest
from memory cimport allocate, reallocate
from splitmix cimport random_below
from watch cimport Watch, must_stop, start_watch

include "marks.pxi"
include "reasoning.pxi"
include "thinning.pxi"
include "cutting.pxi"
include "targets.pxi"
