"""Are fills right as often as their confidence says? Prints both by band, and the expected calibration error.

python benchmarks/calibration.py ANSWER_KEY.jsonl FILLS.jsonl
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from kbp.events.gold import read_answer_key

BANDS = 5


def main(answer_key: Path, fills: Path) -> None:
    gold = read_answer_key(answer_key)
    bands = defaultdict(list)
    for fill in map(json.loads, fills.read_text(encoding="utf-8").splitlines()):
        if slot := gold.get((fill["event"], fill["slot"])):
            band = min(int(fill["confidence"] * BANDS), BANDS - 1)
            bands[band].append((fill["confidence"], slot.matched([str(fill["value"])])))
    gaps = 0.0
    for _, own in sorted(bands.items()):
        said, right = map(mean, zip(*own, strict=True))
        gaps += len(own) * abs(said - right)
        print(f"{len(own):5} fills, confidence {said:.2f}, right {right:.2f}")
    print(f"expected calibration error {gaps / sum(map(len, bands.values())):.3f}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
