"""Applying words to their arguments, which is all that many sentences need.

An argument is a vector whose index is on just one other tensor, and not in the output. A word is
ready when all its axes but one have an argument. It takes them, and is then a vector itself, which
may be the argument of another word. For a small word, no order is better by enough to repay a
search.
"""

from collections.abc import Mapping, Sequence

from wirework.semantics.contraction.network import Network, Path, Term


def find_application_path(network: Network, max_word_entries: int) -> Path:
    """The path that applies ready words until none is left. It may not contract everything.

    Each pair is a tensor, and a vector on its first or its last axis.
    """
    terms, sizes = network.terms, network.sizes
    # Where an index is on two operands, their sum gives either one from the other.
    use_counts, operand_sums = [0] * len(sizes), [0] * len(sizes)
    # The operand that each vector came from, its number in the path, and its index.
    vectors, open_axis_counts = [], []
    for operand, term in enumerate(terms):
        open_axis_counts.append(len(term))
        if len(term) == 1:
            vectors.append((operand, operand, term[0]))
        for index in term:
            use_counts[index] += 1
            operand_sums[index] += operand
    argument_of_index: dict[int, int] = {}
    path: Path = []
    for index in network.output:
        use_counts[index] = 0
    for origin, vector, index in vectors:  # the list grows as words become vectors
        if use_counts[index] != 2:
            continue
        word = operand_sums[index] - origin
        argument_of_index[index] = vector
        open_axis_counts[word] -= 1
        if open_axis_counts[word] == 1 and network.count_entries(terms[word]) <= max_word_entries:
            term, result = terms[word], word
            while len(term) > 1:
                argument, term = _take_argument(term, argument_of_index, sizes)
                path.append((result, argument))
                result = len(terms) + len(path) - 1
            vectors.append((word, result, term[0]))
    return path


def _take_argument(
    term: Term, argument_of_index: Mapping[int, int], sizes: Sequence[int]
) -> tuple[int, Term]:
    """The next argument of a ready word, and the term that then remains.

    Only the two outer axes can be contracted with no transposition. The longer one goes first.
    """
    first, last = term[0], term[-1]
    if first not in argument_of_index or (last in argument_of_index and sizes[last] > sizes[first]):
        return argument_of_index[last], term[:-1]
    return argument_of_index[first], term[1:]
