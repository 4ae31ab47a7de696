"""A convolution kernel on dependency trees, computed through its explicit feature map.

The kernel of two trees sums over the fragments that they share: downward paths, and a node with its
children. A fragment of n nodes counts DECAY ** n. Since the map is explicit, a linear model on it is the
kernel machine itself, trains in time linear in the examples, and has weights that can be read.
"""

import math
from collections import Counter, defaultdict

# For each node: its word, its relation to its parent, and its parent's index, or None for the root.
Tree = list[tuple[str, str, int | None]]

DECAY = 0.7
_LONGEST_PATH = 4


def fragments(tree: Tree) -> dict[str, float]:
    """The tree's image under the feature map, of length 1."""
    image: Counter[str] = Counter()
    weights: dict[str, float] = {}

    def add(fragment: str, nodes: int) -> None:
        image[fragment] += 1
        weights[fragment] = DECAY ** (nodes / 2)

    children = defaultdict(list)
    for word, relation, parent in tree:
        add(word, 1)
        if parent is not None:
            children[parent].append(f"{relation}:{word}")
        path, skeleton, nodes = word, word, 1
        while parent is not None and nodes < _LONGEST_PATH:
            above, above_relation, grandparent = tree[parent]
            path, nodes = f"{above} >{relation} {path}", nodes + 1
            add(path, nodes)
            if nodes > 2:  # the same path with its inner words left open
                add(f"{above} >{relation} {skeleton}", nodes)
            skeleton, relation, parent = f"* >{relation} {skeleton}", above_relation, grandparent
    for parent, below in children.items():
        if len(below) > 1:
            add(f"{tree[parent][0]} ({' '.join(below)})", 1 + len(below))
    length = math.sqrt(sum((count * weights[fragment]) ** 2 for fragment, count in image.items()))
    return {fragment: count * weights[fragment] / length for fragment, count in image.items()}
