"""Lexicons: the types, recipes and lambda terms of words, and the tokenizer that finds them."""
