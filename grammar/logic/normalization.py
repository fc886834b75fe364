"""Substitution in terms, and their beta-eta normal form."""

from wirework.support.trampoline import Recursive, run_recursive

from .terms import App, Change, Lam, Let, Pair, Term, Var, make_application

# The replacement of each variable, and of each pair of variables that eta reduction removes.
type Substitution = dict[Term | tuple[Term, Term], Term]


def substitute_variable(term: Term, variable: Var, value: Term) -> Term:
    """A copy of `term`, with fresh hypotheses and with `value` for `variable`."""
    return run_recursive(_Rewriter(is_reducing=False).rewrite_term(term, {variable: value}))


def normalize_term(term: Term) -> Term:
    """The beta-eta normal form."""
    return run_recursive(_Rewriter(is_reducing=True).rewrite_term(term, {}))


class _Rewriter:
    """Rebuilds a term bottom-up under a substitution, and if `is_reducing` contracts each redex."""

    def __init__(self, is_reducing: bool) -> None:
        self._is_reducing = is_reducing
        # The components of each pair built so far, to detect an eta redex of a product.
        self._pairs: set[tuple[Term, Term]] = set()

    def rewrite_term(self, term: Term, substitution: Substitution) -> Recursive[Term]:
        result: Term
        match term:
            case App(_, function, argument):
                function = yield self.rewrite_term(function, substitution)
                argument = yield self.rewrite_term(argument, substitution)
                result = yield self._apply_function(function, argument)
            case Lam(type, variable, body):
                substitution[variable] = renamed = Var(variable.type)
                body = yield self.rewrite_term(body, substitution)
                result = self._reduce_eta(Lam(type, renamed, body))
            case Pair(type, left, right):
                left = yield self.rewrite_term(left, substitution)
                right = yield self.rewrite_term(right, substitution)
                self._pairs.add((left, right))
                result = substitution.get((left, right)) or Pair(type, left, right)
            case Let(value=value):
                value = yield self.rewrite_term(value, substitution)
                result = yield self._open_product(term, value, substitution)
            case Change(type, body, recipe):
                result = Change(type, (yield self.rewrite_term(body, substitution)), recipe)
            case _:
                result = substitution.get(term, term)
        return result

    def _reduce_eta(self, term: Lam) -> Term:
        match term.body:
            # λx.f x = f, if f takes its argument on the same side
            case App(_, function, argument) if self._is_reducing:
                if argument is term.variable and function.type is term.type:
                    return function
        return term

    def _apply_function(self, function: Term, argument: Term) -> Recursive[Term]:
        result: Term
        match function:
            # (λx.t) a = t[a/x]
            case Lam(_, variable, body) if self._is_reducing:
                result = yield self.rewrite_term(body, {variable: argument})
            # (let ⟨x, y⟩ = p in f) a = let ⟨x, y⟩ = p in f a
            case Let(_, left, right, value, body) if self._is_reducing:
                body = yield self._apply_function(body, argument)
                result = Let(body.type, left, right, value, body)
            case _:
                result = make_application(function, argument)
        return result

    def _open_product(self, let: Let, value: Term, substitution: Substitution) -> Recursive[Term]:
        """`let` on `value`, which is already rewritten."""
        result: Term
        match value:
            # let ⟨x, y⟩ = ⟨a, b⟩ in t = t[a/x, b/y]
            case Pair(_, left, right) if self._is_reducing:
                substitution[let.left], substitution[let.right] = left, right
                result = yield self.rewrite_term(let.body, substitution)
            # let p = (let q = u in v) in t = let q = u in let p = v in t
            case Let() if self._is_reducing:
                body = yield self._open_product(let, value.body, substitution)
                result = Let(let.type, value.left, value.right, value.value, body)
            case _:
                renamed = Var(let.left.type), Var(let.right.type)
                substitution[let.left], substitution[let.right] = renamed
                body = yield self.rewrite_term(let.body, substitution)
                result = Let(let.type, *renamed, value, body)
                # let ⟨x, y⟩ = p in t[⟨x, y⟩] = t[p]
                if self._is_reducing and renamed in self._pairs:
                    result = yield self.rewrite_term(body, {renamed: value})
        return result
