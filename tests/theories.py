"""Small algebraic theories on plain boxes."""

import wirework as ww
from support import a

m, u = ww.Box("m", a @ a, a), ww.Box("u", ww.Ty(), a)
n, v = ww.Box("n", a, a @ a), ww.Box("v", a, ww.Ty())
ASSOC = ww.Rule("assoc", m @ a >> m, a @ m >> m)
FROBENIUS = [
    ASSOC,
    ww.Rule("unitL", u @ a >> m, a),
    ww.Rule("unitR", a @ u >> m, a),
    ww.Rule("coassoc", n >> n @ a, n >> a @ n),
    ww.Rule("counitL", n >> v @ a, a),
    ww.Rule("counitR", n >> a @ v, a),
    ww.Rule("frob", n @ a >> a @ m, a @ n >> m @ a),
]
SNAKE = (u >> n) @ a >> a @ (m >> v)


def build_comb(size, left=True):
    result = ww.Id(a)
    for _ in range(size):
        result = (result @ a if left else a @ result) >> m
    return result
