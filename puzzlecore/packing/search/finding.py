"""Finding any one solution, by whichever search gets there first.

The descent and the sweep are complete. The beam proves nothing, but finds in a moment what they may never reach. The
three take turns that grow with the work done, so a job costs at most about three times what the best of them would.
Turns are measured in work, so the solution is the same on every machine and for any number of threads.
"""

from __future__ import annotations

from puzzlecore.core.sharing import shared_iterator
from puzzlecore.packing.native import kernel, numbers
from puzzlecore.packing.search import listing
from puzzlecore.packing.search.problem import QUICK_WORK, VAST_WORK
from puzzlecore.packing.search.sweeping import Sweeping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from puzzlecore.core.running import Run
    from puzzlecore.packing.search.job import Job
    from puzzlecore.packing.search.problem import Problem

_HEAD_START = 10 * QUICK_WORK  # of the complete searches, so that quick jobs never meet the beam
_WORK_BEFORE_SPREADING = 4e9
_TURNS_TO_DOUBLE = 8
_SWEEP_DISTRUST = 16  # its forecast may be too high by this much
_SWEEP_SETUP = 1_000  # work for each option, as is the next
_PLANNING = 4_000
_BEAM_SHARE = 4  # of the memory
_MOVE_BYTES = 64
_LANES = 16
_WORK_WORTH_LANES = 100_000_000
_END_DEPTH = 3
_NEVER = float("inf")


def any_solution(job: Job, run: Run) -> bytes:
    descent = job.problem.descent(lists=True)
    record = descent.records(1, _HEAD_START, run)
    run.raise_if_stopped()
    if record or descent.is_finished:
        return record
    finding = Finding(job, descent)
    if finding.settle(run, _WORK_BEFORE_SPREADING if job.is_spread else _NEVER) is None:
        return next(listing.batches(job, False, run, bytes), b"")[: 4 * job.problem.width]
    return finding.record[: 4 * job.problem.width]


class Finding:
    """`begun` is a listing descent of the job to go on with. Without one, a solution need not leave its `record`."""

    def __init__(self, job: Job, begun: kernel.Descent | None = None) -> None:
        from puzzlecore.packing.search.parity import Parity

        self.record = b""
        self._job, self._needs_record = job, begun is not None
        share = job.problem.memory_bytes // _BEAM_SHARE
        self._beam_bytes = share - _MOVE_BYTES * job.problem.task.option_count
        self._sweep_bytes = job.problem.memory_bytes - share
        self._sweeping: Sweeping | None = None
        self._descents = _Descents(job, begun or job.problem.descent(lists=True))
        self._parity = Parity(job.problem)
        self._beam: kernel.Beam | None = None

    @property
    def nodes(self) -> int:
        return sum([search.nodes for search in (self._descents, self._sweeping, self._beam) if search])

    def settle(self, run: Run, most_work: float = _NEVER) -> bool | None:
        """Whether there is a solution; None if that takes more work than this."""
        descents = self._descents
        while not self.record:
            beam_spent = self._beam.work if self._beam else 0
            spent = descents.spent + beam_spent + (self._sweeping.spent if self._sweeping else 0)
            if descents.is_finished or (spent >= _HEAD_START and self._parity.refutes(run, spent + 2 * _HEAD_START)):
                return False
            if spent >= most_work:
                return None
            turn = max(QUICK_WORK, spent // _TURNS_TO_DOUBLE)
            sweep_claim = self._sweep_claim()
            has_beam = not self._beam.is_finished if self._beam else spent >= _HEAD_START and self._beam_bytes > 0
            if has_beam and beam_spent <= min(sweep_claim, descents.spent):
                self._beam = self._beam or beam_for(self._job.problem, self._parity.tightest, self._beam_bytes)
                self.record = self._beam.advance(turn, run)
            elif sweep_claim <= descents.spent:
                sweeping = self._sweeping = self._sweeping or self._new_sweeping()
                # On one thread its turns end in the same places, so the same search always wins.
                sweeping.advance(turn, run.part() if self._needs_record else run)
                if sweeping.is_finished and not self._needs_record:
                    return sweeping.total() > 0
                if sweeping.is_finished and (graph := sweeping.graph(run)):
                    self.record = graph.records(0, 1) if graph.solution_count else b""
                    break
            else:
                self.record = descents.advance(turn, run)
            if not self.record:
                run.check()
        return bool(self.record)

    def _sweep_claim(self) -> float:
        """The work that the others must have done before the sweep has another turn."""
        claim, sweeping = _SWEEP_SETUP * self._job.problem.task.option_count, self._sweeping
        if sweeping is None:
            return claim
        return _NEVER if sweeping.is_finished else claim + sweeping.spent + sweeping.remaining / _SWEEP_DISTRUST

    def _new_sweeping(self) -> Sweeping:
        problem = self._job.confined.problem.changed(memory_bytes=self._sweep_bytes)
        return Sweeping(problem, keeps_graph=self._needs_record)


class _Descents:
    """A descent that stops at its first solution. If it might ever end, it loses its symmetry and runs in lanes."""

    def __init__(self, job: Job, begun: kernel.Descent) -> None:
        self.spent, self.nodes = begun.work, begun.nodes
        self._job, self._lanes = job, [(job.problem, begun)]
        self._waiting: list[Problem] = []
        self._most_lanes = 0  # until it has planned

    @property
    def is_finished(self) -> bool:
        return not (self._lanes or self._waiting)

    def advance(self, work: int, run: Run) -> bytes:
        planning = max(_HEAD_START // 2, _PLANNING * self._job.problem.task.option_count)
        if not self._most_lanes and self.spent >= planning:
            self._plan(run)
        self._fill_lanes(max(1, self._most_lanes) if self.spent >= _WORK_WORTH_LANES else 1)
        descents = [descent for _, descent in self._lanes]
        self.spent -= sum(descent.work for descent in descents)
        self.nodes -= sum(descent.nodes for descent in descents)
        records, waiting = [b""] * len(descents), shared_iterator(enumerate(descents))

        def work_on_lanes(_: int) -> None:
            for lane, descent in waiting:
                records[lane] = descent.records(1, work // len(descents), run)

        run.together(work_on_lanes, max(1, min(run.threads, len(descents))))
        self.spent += sum(descent.work for descent in descents)
        self.nodes += sum(descent.nodes for descent in descents)
        self._lanes = [lane for lane in self._lanes if not lane[1].is_finished]
        return next(filter(None, records), b"")

    def _plan(self, run: Run) -> None:
        job, task = self._job, self._job.problem.task
        descending, self._most_lanes = job.descending(1, run, lists=True), 1
        if descending.remaining < VAST_WORK:
            lane_bytes = task.option_count * (task.cell_count // 4 + 256) + 1
            self._most_lanes = max(1, min(_LANES, job.problem.memory_bytes // _BEAM_SHARE // lane_bytes))
            if job.symmetries[1:]:
                self._lanes, self._waiting = [], [case.problem for case in reversed(descending.final_cases())]

    def _fill_lanes(self, wanted: int) -> None:
        for problem, descent in self._lanes:
            while len(self._lanes) + len(self._waiting) < wanted and (rows := descent.give_away()):
                self._waiting.append(problem.after(rows))
        while self._waiting and len(self._lanes) < wanted:
            problem = self._waiting.pop()
            self._lanes.append((problem, problem.descent(lists=True)))
            self.spent += 20 * len(problem.board.rows)


def beam_for(problem: Problem, shaded: bytes, memory_bytes: int) -> kernel.Beam:
    moves = kernel.Moves(problem.task, numbers(_towards_open_ground(problem)), problem.board.neighbours, shaded)
    return kernel.Beam(moves, memory_bytes)


def _towards_open_ground(problem: Problem) -> list[int]:
    """The open cells, closing in on a roomy spot. The last pieces have least choice, so they get the easiest shape."""
    cells, points, ends = sorted(problem.task.open_cells()), problem.board.points, problem.board.neighbours
    walks = dict.fromkeys(cells, 1)
    pairs = [(a, b) for a, b in zip(ends[::2], ends[1::2], strict=True) if a in walks and b in walks]
    for _ in range(_END_DEPTH):
        shorter = walks.copy()
        for a, b in pairs:
            walks[a] += shorter[b]
            walks[b] += shorter[a]
    end = points[max(reversed(cells), key=walks.__getitem__, default=0)]
    return sorted(cells, key=lambda cell: -max([abs(a - b) for a, b in zip(points[cell], end, strict=True)]))
