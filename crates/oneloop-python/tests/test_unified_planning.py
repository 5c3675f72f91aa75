from fractions import Fraction

import pytest
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.io import PDDLReader
from unified_planning.shortcuts import (
    Fluent,
    Forall,
    InstantaneousAction,
    IntType,
    MinimizeActionCosts,
    MinimizeSequentialPlanLength,
    Not,
    Object,
    OneshotPlanner,
    PlanValidator,
    Problem,
    UserType,
    Variable,
)

import oneloop.unified_planning

oneloop.unified_planning.register()


def solve(problem, name="oneloop-opt", params=None, **keywords):
    with OneshotPlanner(name=name, params=params or {}) as planner:
        return planner.solve(problem, **keywords)


def validated(problem, plan):
    with PlanValidator(name="sequential_plan_validator") as validator:
        validator.skip_checks = True
        result = validator.validate(problem, plan)
    assert result.status.name == "VALID"
    return list((result.metric_evaluations or {}).values())


@pytest.fixture
def ferry(data):
    problem = (data / "ferry-problem.pddl").read_text()
    return PDDLReader().parse_problem_string((data / "ferry-domain.pddl").read_text(), problem)


@pytest.fixture
def lamps():
    """Names that PDDL must respell, an assigned fluent, and universal effects and goals."""
    lamp = UserType("Lamp")
    lit, each = Fluent("and", lamp=lamp), Variable("each", lamp)
    flip, flip_all = InstantaneousAction("Flip one", lamp=lamp), InstantaneousAction("Flip all")
    flip.add_effect(lit(flip.lamp), Not(lit(flip.lamp)))
    flip_all.add_effect(lit(each), Not(lit(each)), forall=[each])
    problem = Problem("lamps")
    problem.add_fluent(lit, default_initial_value=False)
    problem.add_actions([flip, flip_all])
    problem.add_objects([Object(name, lamp) for name in ("a", "A", "1", "b c")])
    problem.set_initial_value(lit(problem.object("A")), True)
    problem.add_goal(Forall(lit(each), each))
    return problem


def test_the_optimal_engine_is_picked_for_the_guarantee(ferry):
    with OneshotPlanner(problem_kind=ferry.kind, optimality_guarantee="SOLVED_OPTIMALLY") as planner:
        result = planner.solve(ferry)
    assert (result.engine_name, result.status) == ("oneloop-opt", Status.SOLVED_OPTIMALLY)
    assert validated(ferry, result.plan) == [12]


def test_the_plain_engine_claims_no_optimum_unless_it_proves_one(ferry):
    first, improved = solve(ferry, "oneloop"), solve(ferry, "oneloop", {"improve": True})
    assert first.status == Status.SOLVED_SATISFICING and validated(ferry, first.plan) >= [12]
    assert (improved.status, validated(ferry, improved.plan)) == (Status.SOLVED_OPTIMALLY, [12])


def test_a_plan_is_made_of_the_users_own_actions_and_objects(lamps):
    lamps.add_quality_metric(MinimizeSequentialPlanLength())
    result = solve(lamps)
    assert (result.status, validated(lamps, result.plan)) == (Status.SOLVED_OPTIMALLY, [2])
    assert sorted(map(str, result.plan.actions)) == ["Flip all", "Flip one(A)"]


@pytest.mark.parametrize(
    ("cost", "status"), [(Fraction(1, 4), "SOLVED_OPTIMALLY"), (Fraction(1, 3), "SOLVED_SATISFICING")]
)
def test_a_cost_that_pddl_rounds_proves_nothing(lamps, cost, status):
    lamps.add_quality_metric(MinimizeActionCosts({lamps.action("Flip one"): cost}, default=1))
    result = solve(lamps)
    assert (result.status.name, validated(lamps, result.plan)) == (status, [3 * cost])


def test_no_plan_and_no_time(lamps):
    assert solve(lamps, timeout=0).status == Status.TIMEOUT
    lamps.add_goal(Not(lamps.fluent("and")(lamps.object("a"))))
    result = solve(lamps)
    assert (result.status, result.plan) == (Status.UNSOLVABLE_PROVEN, None)


def test_numeric_fluents_are_not_supported(lamps):
    flips = lamps.add_fluent("flips", IntType(), default_initial_value=0)
    lamps.action("Flip all").add_increase_effect(flips, 1)
    assert not oneloop.unified_planning.Planner.supports(lamps.kind)
    with pytest.warns(UserWarning, match="cannot establish"):
        assert solve(lamps).status == Status.UNSUPPORTED_PROBLEM


def test_a_type_that_pddl_would_widen_is_not_supported(lamps):
    lamps.add_object("thing", UserType("object"))
    assert solve(lamps).status == Status.UNSUPPORTED_PROBLEM


def test_bad_params_are_raised(lamps):
    with pytest.raises(oneloop.InputError, match="heuristic"):
        solve(lamps, params={"heuristic": "ff"})
