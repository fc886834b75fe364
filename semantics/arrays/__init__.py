"""Where the arrays of a model come from: given, factored, random or symbolic."""
