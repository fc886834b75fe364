"""Double-pushout rewriting by a rule, on the collapsed encoding, and so modulo the built-in laws.

A match is an embedding of the left side, and then a choice of context. The embedding is injective
on edges; an inner vertex must have no port outside the match; boundary vertices may coincide. The
context is unique unless the left side has one vertex at several boundary positions, as a bare wire
does. The matched vertex is then cut into pieces, and each way to distribute its ports is a match.
"""
