"""The engines that prove by interval bounds and by a mixed-integer solver."""

import numpy as np

from course_utils.verify.forest_encoding import Splits, encode_forest
from course_utils.verify.input_encoding import Fixed, cases, encode_inputs, read_codes
from course_utils.verify.models import Forest, Network
from course_utils.verify.network_encoding import encode_network, encode_twins
from course_utils.verify.postconditions import Outputs
from course_utils.verify.problem import Problem
from course_utils.verify.program import SLACK, Linear, Program
from course_utils.verify.result import Result

# A solver has no strict inequalities. The first try admits ties, so that finding
# nothing is a proof. The others keep clear of ties, so that a find replays.
CLEARANCES = (0, 1e-5, 1e-3)
LIMIT_REACHED = 1  # scipy.optimize.milp's status

TIMEOUT = "Time ran out. Allow more seconds, or narrow the domain."
TOO_CLOSE = "Some input is within the solver's tolerance of breaking it."


class Encoding:
    """One case of a problem as a program, with the clauses not ruled out by bounds."""

    def __init__(
        self, problem: Problem, case: tuple[Fixed, Fixed], *, tighten: bool
    ) -> None:
        self.problem, self.program = problem, Program(problem.deadline)
        self.inputs = encode_inputs(self.program, problem.spec, case)
        self.clearance = self.program.variables(0, CLEARANCES[-1])
        self._splits = Splits(self.program, problem.spec, self.inputs, self.clearance)
        runs = [self._encode(function, tighten) for function in problem.functions]
        outputs = runs[0] if len(runs) == 1 else Outputs.of([r.first for r in runs])
        clauses = [Linear.stack(clause) for clause in problem.violations(outputs)]
        runs_agree = problem.spec.ensure.runs == 2 and not np.any(
            self.program.interval(outputs.change)
        )
        self.open_clauses = [
            clause
            for clause in clauses
            if not runs_agree and self.program.interval(clause)[1].min() >= -SLACK
        ]

    def decide(self, clause: Linear) -> Result:
        """Ask the solver whether one clause of the violation can be satisfied."""
        problem, program = self.problem, self.program
        margin = program.variables(-SLACK, program.interval(clause)[1].min() + 1)
        for clearance in CLEARANCES:
            wanted = [clause - margin, margin - clearance + SLACK]
            wanted.append(self.clearance - clearance)
            found = program.find(Linear.stack(wanted), favouring=margin)
            # SciPy gives a program that HiGHS rejects the same status as a proof.
            if found.message.startswith("The problem is infeasible"):
                if clearance == 0:
                    return problem.proved("exact")
                break
            if found.x is None:
                reason = TIMEOUT if found.status == LIMIT_REACHED else found.message
                return problem.unknown("exact", reason)
            codes = read_codes(problem.spec, self.inputs, found.x)
            if (result := problem.replay(codes, "exact")) is not None:
                return result
        return problem.unknown("exact", TOO_CLOSE)

    def _encode(self, function: Network | Forest, tighten: bool) -> Outputs:
        if isinstance(function, Forest):
            return encode_forest(self._splits, function)
        encode = encode_twins if self.problem.spec.pairs else encode_network
        return encode(self.program, function, self.inputs, tighten=tighten)


def by_bounds(problem: Problem) -> Result:
    """Prove by interval arithmetic, or answer "unknown". It cannot refute."""
    for case in cases(problem.spec):
        if Encoding(problem, case, tighten=False).open_clauses:
            return problem.unknown("bounds", "The intervals are too wide to tell.")
    return problem.proved("bounds")


def by_solver(problem: Problem) -> Result:
    """Prove or refute by the solver; "unknown" on a timeout or a near tie."""
    verdict = problem.proved("exact")
    for case in cases(problem.spec):
        if not Encoding(problem, case, tighten=False).open_clauses:
            continue
        encoding = Encoding(problem, case, tighten=True)
        for clause in encoding.open_clauses:
            if problem.out_of_time:
                return problem.unknown("exact", TIMEOUT)
            result = encoding.decide(clause)
            if result.status == "violated":
                return result
            if result.status == "unknown":
                verdict = result
    return verdict
