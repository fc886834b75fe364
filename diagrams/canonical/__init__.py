"""The one canonical form, which serves `==`, `hash`, `equal` and the prover's tables."""
