"""The position of every node and wire of a diagram, computed in five stages.

1. `sketch`: the graph as pieces joined by strands.
2. `order`: a left-to-right order with few crossings, from `planarity` and `sweep`.
3. `rows`: a row for each piece.
4. `columns`: horizontal positions, from `constraints` and `solver`.
5. `bands`: vertical positions.

`layout` runs the stages for one diagram, and `alignment` for the diagrams of a derivation.
"""
