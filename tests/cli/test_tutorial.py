"""The tutorial's commands run as they are written, and give the table that it shows."""

import re
import shlex
import shutil
from pathlib import Path

import openpyxl

import kbp

CHECKOUT = Path(kbp.__file__).parent.parent
TUTORIAL = (CHECKOUT / "docs/tutorial.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", TUTORIAL, re.DOTALL)


def shown_table():
    header, _, *rows = re.search(r"^\| event \|.*?\n\n", TUTORIAL, re.DOTALL | re.MULTILINE)[0].strip().splitlines()
    cells = (re.split(r"(?<!\\)\|", row)[1:-1] for row in [header, *rows])
    header, *rows = ([cell.strip().replace("\\|", "|") for cell in row] for row in cells)
    return {row[0]: dict(zip(header, row, strict=True)) for row in rows}


def written_table(path, columns):
    header, *rows = openpyxl.load_workbook(path).active.values
    cells = ({name: "" if cell is None else str(cell) for name, cell in zip(header, row, strict=True)} for row in rows)
    return {row["event"]: {name: row[name] for name in columns} for row in cells}


def test_the_tutorial(kb, cli, reader, tmp_path, monkeypatch, capsys):
    copy, *commands = (shlex.split(line) for block in blocks("sh") for line in block.splitlines())
    shutil.copytree(CHECKOUT / copy[2], tmp_path / copy[3])
    shown, tables, printed = shown_table(), [], ""
    for _, *words in commands:
        done = cli(*words, kb=kb)
        assert done.returncode == 0, done.stderr
        printed += done.stdout
        if "discover" in words:
            tables.append(written_table(tmp_path / "fires.xlsx", next(iter(shown.values()))))
    assert all(block in printed for block in blocks("text"))
    first, corrected = tables
    assert first == shown
    assert all(row["building"] for row in corrected.values())

    monkeypatch.chdir(tmp_path)
    [program] = blocks("python")
    exec(program, {})
    assert capsys.readouterr().out.count("'town': ") == len(shown)
