"""Time a fill of new documents against the same reader in `transformers`, asked every question about all their text.

    python benchmarks/reader_speed.py FOLDER --peer PYTHON

PYTHON is an interpreter that has torch and transformers. The peer's start-up is not counted, and its windows do not
overlap. It reads documents in a random order for a limited time, and is scaled by tokens to all of them.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WINDOW = 384  # tokens
PEER_SECONDS = 30


def peer_seconds(model: str, revision: str, questions: list[str], texts: list[str]) -> float:
    import torch
    from transformers import AutoModelForQuestionAnswering, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(model, revision=revision)
    network = AutoModelForQuestionAnswering.from_pretrained(model, revision=revision).eval()
    openings = [[*tokenizer(question)["input_ids"], tokenizer.sep_token_id] for question in questions]
    room = WINDOW - max(map(len, openings)) - 1
    documents = [tokenizer(" ".join(text.split()), add_special_tokens=False)["input_ids"] for text in texts]
    random.Random(0).shuffle(documents)
    began, read = time.monotonic(), 0
    for ids in documents:
        for start in range(0, len(ids), room):
            rows = [[*opening, *ids[start : start + room], tokenizer.sep_token_id] for opening in openings]
            with torch.inference_mode():
                network(**tokenizer.pad({"input_ids": rows}, return_tensors="pt"))
        read += len(ids)
        if time.monotonic() - began > PEER_SECONDS:
            break
    return (time.monotonic() - began) * sum(map(len, documents)) / read


def against_transformers(folder: Path, python: Path, workspace: Path) -> float:
    """How many times as fast kbp fills the dev events."""
    from run import Runner, events, template_of  # here, since the peer's Python has no kbp

    from kbp import KnowledgeBase
    from kbp.events.template import BUILT_IN, parse_template
    from kbp.reader.publisher import READER

    template = template_of(folder)
    file = template if isinstance(template, Path) else BUILT_IN / f"{template}.toml"
    parsed, runner = parse_template(file.read_text(encoding="utf-8"), file), Runner(workspace, None)
    workspace.mkdir(parents=True, exist_ok=True)
    events(runner, folder, argparse.Namespace(template=None, model=None, aggregate=None, records=None))
    with KnowledgeBase(runner.workspace / "home") as kb:
        texts = kb.sql(
            "SELECT raw FROM event_documents e JOIN documents d ON d.id = e.document "
            "WHERE e.run = (SELECT id FROM latest_runs WHERE step = 'fill') ORDER BY event, document"
        )
    work = [READER.name, READER.revision, [*map(parsed.question_of, parsed.slots)], [raw for (raw,) in texts]]
    peer = float(subprocess.check_output([python, __file__, "--as-peer"], input=json.dumps(work), text=True))
    print(json.dumps({**runner.seconds, "peer": round(peer)}), flush=True)
    return peer / runner.seconds["events fill"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--peer", type=Path, required=True)
    parser.add_argument("--keep", type=Path, help="work in this new folder and keep it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print(f"{against_transformers(options.folder, options.peer, options.keep or Path(scratch)):.1f} times as fast")


if __name__ == "__main__":
    if sys.argv[1:] == ["--as-peer"]:
        print(peer_seconds(*json.load(sys.stdin)))
    else:
        main()
