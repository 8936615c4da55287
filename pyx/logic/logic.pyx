"""A constraint engine over true-or-false variables: it searches, counts, and reasons as a person would.

Idea. A Model is a flat list of constraints. Nearly all are "at most k of these literals", which are inline, as is
parity. Every other kind is a file in propagators/, behind the one interface in propagator.pxi. Every constraint can
say, when asked, which earlier literals made it force one. A Solver learns clauses from those explanations; a Reasoner
turns them into hints and grades, and thins clues. In a Latin square it also spots the named patterns in patterns/.

Layout. Python writes variable v as v and its negation as -v. Here they are the literals 2v and 2v + 1; variable 0 is
always true. Each constraint has a `slack`, which falls by one whenever a literal that it listens to leaves the queue,
and the constraint wakes once that reaches 0. It holds only while its `switch`, which may be any literal, is true.

Invariants. trail[:head] is what the slacks have counted. A forced literal follows from its reason and the literals
in trail[:horizon]. Nothing depends on time, addresses or floating point, so seeded results are the same everywhere.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport INT64_MAX, int8_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from bits cimport bit, bit_count, highest_bit, lowest_bit, without_lowest
from claims cimport Claim, end_claim, is_claimed, try_claim
from growable cimport Ints, extend, push, reserve
from memory cimport allocate, reallocate
from splitmix cimport next_word, random_below
from watch cimport Watch, must_stop, start_watch

include "model.pxi"
include "state.pxi"
include "propagator.pxi"
include "propagators/loop.pxi"
include "propagators/distinct.pxi"
include "propagators/sights.pxi"
include "propagators/rooted.pxi"
include "propagators/half_turn.pxi"
include "propagators/graph.pxi"
include "propagators/connected.pxi"
include "propagators/islands.pxi"
include "propagators/sums.pxi"
include "propagators/diagrams.pxi"
include "propagators/stretches.pxi"
include "propagators/digit_sums.pxi"
include "propagators/ways.pxi"
include "propagators/implications.pxi"
include "loading.pxi"
include "propagate.pxi"
include "learn.pxi"
include "remainder.pxi"
include "search.pxi"
include "patterns/pencil.pxi"
include "patterns/fish.pxi"
include "patterns/cells.pxi"
include "patterns/chains.pxi"
include "resting.pxi"
include "deduce.pxi"
include "nested.pxi"
include "reasoner.pxi"
include "line_designs.pxi"
include "tiling.pxi"
include "counter.pxi"
include "rectangles.pxi"
include "bridges.pxi"
include "bridge_designs.pxi"
