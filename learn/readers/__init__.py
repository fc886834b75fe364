"""Readers of corpora, word vectors and judgements."""
