"""Edits of C source, and marks that tell whether a run comes to the code that they change."""

import dataclasses
import pathlib
import re
from collections.abc import Sequence

SOURCE = pathlib.Path(__file__).resolve().parents[2]

NOT_CODE = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|^\#(?:\\\n|[^\n])*""",
                      re.DOTALL | re.MULTILINE)
MARK = "{{ static char seen; void flexy_reached(int); if (!seen) seen = 1, flexy_reached({}); }}"


@dataclasses.dataclass(frozen=True, order=True)
class Edit:
    file: str
    offset: int
    old: str
    new: str


def edited_texts(root: pathlib.Path, edits: Sequence[Edit]) -> dict[str, str]:
    texts = {edit.file: (root / edit.file).read_text(encoding="utf-8") for edit in edits}
    for edit in sorted(edits, reverse=True):
        text = texts[edit.file]
        texts[edit.file] = text[:edit.offset] + edit.new + text[edit.offset + len(edit.old):]
    return texts


def code_of(file: pathlib.Path) -> str:
    """Its text, with @ for each character of a comment, a literal or a preprocessor's line."""
    return NOT_CODE.sub(lambda found: re.sub(".", "@", found[0]), file.read_text(encoding="utf-8"))


def statement_blocks(code: str) -> list[tuple[int, int]]:
    """The insides of the functions, branches and loops, inner ones first. It relies on clang-format's spacing."""
    blocks, opened = [], []
    head = ""  # what stood before the last pair of parentheses
    for bracket in re.finditer("[(){}]", code):
        at = bracket.start()
        if bracket[0] in "({":
            is_block = code.endswith(("else ", "do "), 0, at) or (code.endswith(") ", 0, at) and head != "switch ")
            opened.append((at, is_block and bracket[0] == "{"))
            continue
        start, is_block = opened.pop()
        head = code[max(0, start - len("switch ")):start]
        if is_block:
            blocks.append((start + 1, at))
    return blocks


def reach_marks(root: pathlib.Path, edits: Sequence[Edit]) -> tuple[list[Edit], dict[Edit, set[int]]]:
    """Edits that insert marks, and the marks of which a run must pass one to be changed by each edit.

    An edit takes the mark of the block around it. A constant at the top of a .c file takes those of all the file's
    blocks. Any other edit takes none, and so counts as always reached.
    """
    numbers: dict[tuple[str, int], int] = {}
    marks = {}
    for edit in edits:
        code = code_of(root / edit.file)
        blocks = statement_blocks(code) if edit.file.endswith((".c", ".h")) else []
        starts = [start for start, end in blocks if start <= edit.offset and edit.offset + len(edit.old) <= end][:1]
        if not starts and edit.file.endswith(".c"):
            starts = [start for start, end in blocks if code[end - 1] == "\n"]
        marks[edit] = {numbers.setdefault((edit.file, start), len(numbers)) for start in starts}
    return [Edit(file, start, "", MARK.format(number)) for (file, start), number in numbers.items()], marks
