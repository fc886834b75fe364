"""The Lambek and pregroup calculi: terms, proof search, proof nets and deductions."""
