"""Co-occurrence counts, streamed into sparse matrices."""
