"""Time the loading of dumps, and check that it grows in step with the dump while memory stays flat.

python benchmarks/dumps.py [--scale N]       invented dumps of each kind, at one size and at ten times that
python benchmarks/dumps.py --pages DUMP...   the speed on real pages, against `--wikiextractor PROGRAM` if given
python benchmarks/dumps.py --crashes DUMP    the share of its plain numeric crash fields that arrive right
"""

import argparse
import bz2
import html
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import psutil

import kbp

COPIES = 3
PROSE = "[[Person {n}|Orr]] ran [[Company {n}]] in {{{{nowrap|May 1998}}}}.&lt;ref&gt;Report {n}&lt;/ref&gt; More.\n\n"


def mediawiki(size: int) -> Iterator[str]:
    yield "<mediawiki>"
    for n in range(size):
        yield (
            f"<page><title>Person {n}</title><ns>0</ns><revision><text>{{{{Infobox officeholder\n"
            f"|spouse = {{{{marriage|[[Partner {n}]]|1990|2004}}}}\n|office = Mayor of [[Town {n}]]\n"
            f"|term_start = 3 May 1998\n|term_end = 2002\n}}}}\n{PROSE.format(n=n) * 10}</text></revision></page>"
        )
    yield "</mediawiki>"


def freebase(size: int) -> Iterator[str]:
    """Ten triples a marriage, half of them of no use, and every name after the last marriage."""

    def triple(subject: str, predicate: str, value: str) -> str:
        value = value if value.startswith('"') else f"<http://rdf.freebase.com/ns/{value}>"
        return f"<http://rdf.freebase.com/ns/{subject}>\t<http://rdf.freebase.com/ns/{predicate}>\t{value}\t."

    for n in range(size // 10):
        yield from (triple(f"m.0m{n}", "people.marriage.spouse", f"m.0{side}{n}") for side in "ab")
        yield triple(f"m.0m{n}", "people.marriage.from", '"1990-05"')
        yield from (triple(f"m.0a{n}", "type.object.key", f'"key {key}"') for key in range(5))
    for n in range(size // 10):
        yield from (triple(f"m.0{side}{n}", "type.object.name", f'"Person {side} {n}"@en') for side in "ab")


def wikidata(size: int) -> Iterator[str]:
    start = [{"datavalue": {"value": {"time": "+1990-05-00T00:00:00Z", "precision": 10}}}]
    for n in range(1, size + 1):
        spouse = {"mainsnak": {"datavalue": {"value": {"id": f"Q{size + 1 - n}"}}}, "qualifiers": {"P580": start}}
        yield json.dumps({"id": f"Q{n}", "labels": {"en": {"value": f"Person {n}"}}, "claims": {"P26": [spouse]}})


DUMPS: list[tuple[Callable[[int], Iterator[str]], str, int, str]] = [
    (mediawiki, "facts", 2000, "pages"),
    (mediawiki, "documents", 2000, "pages"),
    (freebase, "facts", 30_000, "triples"),
    (wikidata, "facts", 5000, "entities"),
]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # of every process, the server's too; less swayed by what else the machine does
    server_seconds: float  # the server's part of those

    def __str__(self) -> str:
        return "{:.1f} s, {:.1f} CPU s, {:.1f} of them the server's".format(*self)


def cost_of(work: Callable[[], object], kb: "kbp.KnowledgeBase | None" = None) -> Cost:
    server = psutil.Process(kb.sql("SELECT pg_backend_pid()")[0][0]).parent() if kb else None

    def server_seconds() -> float:
        return sum(sum(own.cpu_times()[:4]) for own in [server, *server.children()]) if server else 0

    began, own_before, server_before = time.monotonic(), sum(os.times()[:4]), server_seconds()
    work()
    seconds = time.monotonic() - began
    time.sleep(1)  # for the sessions that are ending, whose time then counts as the server's
    served = server_seconds() - server_before
    return Cost(seconds, sum(os.times()[:4]) - own_before + served, served)


def load(what: str, dump: Path) -> tuple[Cost, float]:
    """With Python's peak in megabytes. The server's memory is bounded by its settings."""
    with tempfile.TemporaryDirectory() as home, kbp.KnowledgeBase(home, workers=1) as kb:
        cost = cost_of(lambda: getattr(kb, f"load_{what}")(dump), kb)
        return cost, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def load_afresh(what: str, dump: Path) -> tuple[Cost, float]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(load, what, dump).result()


def growth(scale: float) -> None:
    for lines, what, size, unit in DUMPS:
        size, measured = int(size * scale), []
        for times in 1, 10:
            with tempfile.NamedTemporaryFile("w") as dump:
                dump.writelines(line + "\n" for line in lines(size * times))
                dump.flush()
                measured.append(load_afresh(what, Path(dump.name)))
        (small, small_peak), (large, peak) = measured
        print(
            f"{lines.__name__} as {what}: {10 * size:,} {unit}, {10 * size / large.cpu_seconds:,.0f} a CPU second "
            f"({large.server_seconds / large.cpu_seconds:.0%} in the server), {peak:.0f} MB; against a tenth: "
            f"CPU time x{large.cpu_seconds / small.cpu_seconds:.1f}, memory x{peak / small_peak:.2f}",
            flush=True,
        )


def read(dump: Path) -> str:
    return bz2.decompress(dump.read_bytes()).decode() if dump.suffix == ".bz2" else dump.read_text()


def joined(dumps: list[Path], copies: int) -> str:
    """Their pages, so many times under new titles. wikiextractor reads nothing without this head."""
    pages = [page for dump in dumps for page in re.findall(r"(?s)<page>.*?</page>", read(dump))]
    renamed = (page.replace("</title>", f"{' I' * n}</title>") for n in range(copies) for page in pages)
    head = '<mediawiki>\n<siteinfo>\n<namespace key="10">Template</namespace>\n</siteinfo>'
    return "\n".join([head, *renamed, "</mediawiki>\n"])


def run(*command: object, **variables: str) -> None:
    subprocess.run(list(map(str, command)), check=True, capture_output=True, env=os.environ | variables)


def load_by_command(what: str, dump: Path, workers: int) -> Cost:
    with tempfile.TemporaryDirectory() as home, kbp.KnowledgeBase(home) as kb:
        command = sys.executable, "-m", "kbp", "load", what, dump, "--workers", workers
        return cost_of(partial(run, *command, KBP_DATABASE_URL=kb.url), kb)


@contextmanager
def packed(dumps: list[Path]) -> Iterator[Path]:
    text = joined(dumps, COPIES)
    print(f"{text.count('<page>'):,} pages, {len(text.encode()) / 1e6:.0f} MB")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pages.xml.bz2").write_bytes(bz2.compress(text.encode()))
        yield Path(folder, "pages.xml.bz2")


def speed(dumps: list[Path]) -> None:
    with packed(dumps) as dump:
        for what, workers in product(("documents", "facts"), (1, os.cpu_count())):
            print(f"load {what} --workers {workers}: {load_by_command(what, dump, workers)}", flush=True)


def against_wikiextractor(dumps: list[Path], program: Path) -> float:
    """kbp's share of its speed, with a process a core."""
    with packed(dumps) as dump:
        command = program, "--no-templates", "--processes", os.cpu_count(), "-o", dump.with_name("text"), dump
        own, rival = load_by_command("documents", dump, os.cpu_count()), cost_of(partial(run, *command))
    print(f"load documents: {own}\nwikiextractor: {rival}", flush=True)
    return rival.seconds / own.seconds


def crash_fields(dump: Path) -> None:
    """The expected values come from patterns on the raw lines, which share nothing with kbp's reader."""
    field = re.compile(
        r"(?im)^[ \t]*\|?[ \t]*(?:total[_ ])?(passengers|crew|fatalities|injuries|survivors)[ \t]*=[ \t]*(\d[\d,]*)"
        r"[ \t]*(?:\(.*|<(?:ref|small|!--).*|\|)?\r?$"
    )
    expected = {
        (html.unescape(title), slot.lower(), number.replace(",", ""))
        for title, text in re.findall(r"(?s)<title>(.*?)</title>(.*?)</page>", read(dump))
        for slot, number in field.findall(html.unescape(text))
    }
    with tempfile.TemporaryDirectory() as home, kbp.KnowledgeBase(home) as kb:
        kb.load_events("plane_crash", dump)
        missing = expected - set(kb.sql("SELECT entity, slot, filler FROM known_facts"))
    print(f"{len(expected) - len(missing)} of {len(expected)} fields are right", *sorted(missing), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--pages", type=Path, nargs="+")
    parser.add_argument("--wikiextractor", type=Path)
    parser.add_argument("--crashes", type=Path)
    options = parser.parse_args()
    if options.pages and options.wikiextractor:
        print(f"{against_wikiextractor(options.pages, options.wikiextractor):.2f} of wikiextractor's speed")
    elif options.pages:
        speed(options.pages)
    elif options.crashes:
        crash_fields(options.crashes)
    else:
        growth(options.scale)


if __name__ == "__main__":
    main()
