"""Scoring word meanings against judgements."""
