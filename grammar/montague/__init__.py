"""Montague semantics: the formula of higher-order logic that a proof means."""
