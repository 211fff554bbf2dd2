"""Makes the traced build of a script: `trace.py SOURCE BUILD`. It prints a line for each place that
it has marked: the place's number, its line, and whether it is a block or a comparison."""
import ast
import sys

# This reports as `trace.c` does. It is slow, so of a long run the start has to do. It holds on
# to the names that it needs later, as the script may give them other meanings.
RUNTIME = """
import atexit, operator, os, struct, sys
def _deckcheck(places, source, os=os, struct=struct, tests=vars(operator), int=int, len=len, enumerate=enumerate):
    sys.path[0] = os.path.dirname(os.path.realpath(source))
    sys.argv[0] = globals()["__file__"] = source
    counts, sides, fuel = [0] * places, [(0, 0)] * places, 100000 + 2 * os.fstat(0).st_size

    def report(is_whole=1):
        words = [word for place, count in enumerate(counts) if count for word in (place, count, *sides[place])]
        os.write(2, struct.pack("%dq" % (len(words) + 3), *words, len(words) // 4, is_whole, 0x6465636B63686B21))

    def enter(place):
        nonlocal fuel
        counts[place] += 1
        fuel -= 1
        if fuel == 0:
            report(0)
            os._exit(0)

    def compare(place, test, left, right):
        if left.__class__ is right.__class__ is int and -1 << 63 <= left < 1 << 63 > right >= -1 << 63:
            nearest = sides[place]
            if left != right and (~counts[place] & 1 or (left - right) ** 2 < (nearest[0] - nearest[1]) ** 2):
                sides[place] = left, right
            counts[place] |= 2 if left == right else 1
        return tests[test](left, right)

    atexit.register(report)
    return enter, compare
_deckcheck_enter, _deckcheck_compare = _deckcheck({places}, {source!r})
"""

TESTS = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
STRAIGHT = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Import, ast.ImportFrom, ast.FunctionDef)


class Marker(ast.NodeTransformer):
    places = 0

    def call(self, name, node, *arguments):
        print(self.places, node.lineno, int(not arguments))
        self.places += 1
        place = ast.Constant(self.places - 1)
        return ast.Call(ast.Name("_deckcheck_" + name, ast.Load()), [place, *arguments], [])

    def visit_Compare(self, node):
        self.generic_visit(node)
        test = TESTS.get(type(node.ops[0])) if len(node.ops) == 1 else None
        return self.call("compare", node, ast.Constant(test), node.left, *node.comparators) if test else node

    def generic_visit(self, node):
        super().generic_visit(node)
        for name in "body", "orelse", "finalbody":
            if isinstance(getattr(node, name, None), list):
                setattr(node, name, list(self.marked(getattr(node, name))))
        return node

    def marked(self, statements):
        starts_a_block = True
        for statement in statements:
            if starts_a_block:
                yield ast.Expr(self.call("enter", statement))
            yield statement
            starts_a_block = not isinstance(statement, STRAIGHT)


source, build = sys.argv[1:]
with open(source, "rb") as file:
    tree = ast.parse(file.read())
future = [it for it in tree.body if isinstance(it, ast.ImportFrom) and it.module == "__future__"]
tree.body = [it for it in tree.body if it not in future]
marker = Marker()
marker.visit(tree)
runtime = RUNTIME.format(places=marker.places, source=source)
tree.body[:0] = future + ast.parse(runtime).body
with open(build, "w", encoding="utf-8") as file:
    file.write(ast.unparse(tree))
