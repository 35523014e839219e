from mcref.chancery.deadlock.solver import Expansion, Option, Solver
from mcref.chancery.routes.search import Effort


class Graph:
    """Each node has its cases for the first allowance, and perhaps others for the second."""

    root, allowances = "root", (1, 2)

    def __init__(self, **nodes):
        self.nodes = {"goal": [[[Option(0)]]], **nodes}

    def expand(self, node, allowance, effort):
        return Expansion(self.nodes[node][:allowance][-1], allowance >= len(self.nodes[node]))

    def rank(self, node):
        return 0


def is_won(**nodes):
    solver, effort = Solver(Graph(**nodes)), Effort()
    while not solver.is_over:
        solver.step(effort)
    return solver.is_won


def test_every_case_needs_an_option_and_a_circle_wins_nothing():
    assert is_won(root=[[[Option(1, ["goal"])], [Option(1, ["root", "goal"])]]])
    assert not is_won(root=[[[Option(1, ["goal"])], [Option(1, ["loop"])]]], loop=[[[Option(1, ["root"])]]])


def test_an_option_may_need_several_wins():
    assert not is_won(root=[[[Option(2, ["goal", "dead"])]]], dead=[[[]]])
    assert is_won(root=[[[Option(2, ["goal", "near"])]]], near=[[[Option(1, ["goal"])]]])


def test_a_wider_expansion_may_have_fewer_cases():
    chain = {f"step{n}": [[[Option(1, [f"step{n + 1}" if n < 5 else "goal"])]]] for n in range(6)}
    assert is_won(root=[[[], [Option(1, ["step0"])]], [[Option(1, ["step0"])]]], **chain)
