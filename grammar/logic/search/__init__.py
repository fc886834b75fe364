"""Proof search in the Lambek calculi L and NL, reaching each axiom linking exactly once.

It builds eta-long normal terms, which correspond one to one with linkings. A slash in the goal is
abstracted at once. An atom is a premise applied to arguments, and a product is a pair. A product
among the premises is opened as early as possible, directly after the last hypothesis that it
needs, and independent ones from left to right; that fixes the one free choice.

Goals are memoised on the *types* of their words, so repeated patterns share work, and a split is
tried only if the atoms on each side can balance.
"""
