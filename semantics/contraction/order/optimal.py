"""The order with the fewest multiplications, by opt_einsum's dynamic programming."""

lazy import opt_einsum

from wirework.semantics.contraction.network import Network, Path

# The time grows exponentially with the operands, and faster if outer products are considered.
MAX_OPTIMAL_OPERAND_COUNT = 12
_MAX_OUTER_OPERAND_COUNT = 6


def find_optimal_path(network: Network) -> Path:
    operand_count = len(network.terms)
    optimizer = opt_einsum.DynamicProgramming(
        search_outer=operand_count <= _MAX_OUTER_OPERAND_COUNT
    )
    terms, sizes = list(map(frozenset, network.terms)), dict(enumerate(network.sizes))
    # opt_einsum refers to tensors by their positions among those that remain.
    remaining = list(range(operand_count))
    path: Path = []
    for positions in optimizer(terms, frozenset(network.output), sizes):
        product, *others = [remaining.pop(position) for position in sorted(positions, reverse=True)]
        for other in others:
            path.append((other, product))
            product = operand_count + len(path) - 1
        remaining.append(product)
    return path
