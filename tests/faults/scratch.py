"""Builds edited copies of the source, and runs the cases and tests that might notice the edits."""

import concurrent.futures
import csv
import dataclasses
import json
import math
import os
import pathlib
import queue
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from edits import SOURCE, Edit, edited_texts, reach_marks

T = TypeVar("T")

PROGRAMS = ["all", "build/flexy-fixture", "build/flexy-tests"]
# Compiling costs more here than running does. FX_SANITIZED spares the vector kernels their forced inlining.
FLAGS = ["CFLAGS=$(if $(filter solver/simd/%,$<),-O1 -DFX_SANITIZED $(COPYING),-O2)", "COLD=-O1", "UNUSED=-O0",
         "LDFLAGS=" + ("-fuse-ld=gold" if shutil.which("ld.gold") else "")]
VECTOR_PATHS = ("avx512", "avx2", "baseline")

# What a mark of edits.reach_marks calls. It leaves a folder of the mark's number under $REACHED.
NOTE_REACHED = """#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
void flexy_reached(int mark);
void flexy_reached(int mark) {
    const int before = errno;
    char name[4096];
    if (getenv("REACHED") && snprintf(name, sizeof name, "%s/%d", getenv("REACHED"), mark) > 0)
        mkdir(name, 0700);
    errno = before;
}
"""


@dataclasses.dataclass
class Catcher:
    """A case of the quick catalogue or, if it has a suite, one test."""

    name: str
    suite: str = ""
    seconds: float = 200  # of CPU, without a fault, once that is measured
    reached: frozenset[int] = frozenset()

    def __str__(self) -> str:
        return f"{self.suite}:{self.name}" if self.suite else self.name


@dataclasses.dataclass
class Outcome:
    passed: bool
    failed_check: bool  # as against a crash, a divergence or a limit
    seconds: float


def read_checks(folder: pathlib.Path) -> list[dict[str, str]]:
    if not (folder / "checks.csv").exists():
        return []
    with open(folder / "checks.csv", encoding="utf-8", errors="replace", newline="") as table:
        return list(csv.DictReader(table))


class Copy:
    """A built copy of the source, which takes edits and then goes back to what it was."""

    def __init__(self, root: pathlib.Path, clean: pathlib.Path, frozen: Sequence[str] = ()) -> None:
        self.root, self.clean, self.frozen = root, clean, frozen

    def make(self, jobs: int = 1, programs: Sequence[str] = PROGRAMS) -> str:
        """What the compiler says against it, or nothing."""
        environment = {key: value for key, value in os.environ.items() if key not in ("MAKEFLAGS", "MFLAGS")}
        frozen = [f"--old-file={file}" for file in self.frozen]
        made = subprocess.run(["make", f"-j{jobs}", "BUILD=build", *FLAGS, *frozen, *programs], cwd=self.root,
                              env=environment, capture_output=True, text=True, check=False)
        return made.stderr if made.returncode else ""

    def plant(self, edits: Sequence[Edit], jobs: int = 1, programs: Sequence[str] = PROGRAMS) -> str:
        """Replaces any earlier edits by these, and builds."""
        for kept in self.clean.rglob("*"):
            own = self.root / kept.relative_to(self.clean)
            if kept.is_file() and not (own.exists() and own.stat().st_mtime_ns == kept.stat().st_mtime_ns):
                shutil.copy2(kept, own)
        for file, text in edited_texts(self.clean, edits).items():
            (self.root / file).write_text(text, encoding="utf-8")
        return self.make(jobs, programs)

    def has_clean_programs(self) -> bool:
        return all((self.root / program).read_bytes() == (self.clean / program).read_bytes()
                   for program in ("build/flexy", "build/flexy-tests"))

    def run(self, catcher: Catcher, notes_reach: bool = False) -> Outcome:
        """Within limits, since a fault may loop, wait or allocate for ever."""
        with tempfile.TemporaryDirectory(dir=self.root.parent) as name:
            folder = pathlib.Path(name)
            environment = dict(os.environ, TMPDIR=name, OMP_NUM_THREADS="1", CK_RUN_SUITE=catcher.suite,
                               CK_RUN_CASE=catcher.name, **({"REACHED": name} if notes_reach else {}))
            limits = ["timeout", "--kill-after=5", f"{60 + 30 * catcher.seconds:.0f}", "prlimit", "--core=0",
                      f"--as={8 << 30}", f"--fsize={1 << 30}"]
            if not catcher.suite.startswith("tests/bench/"):  # the limit makes the CPU clock too coarse for those
                limits.append(f"--cpu={math.ceil(1 + 3 * catcher.seconds)}")
            command = (["build/flexy-tests"] if catcher.suite else
                       ["build/flexy", "verify", catcher.name, "--quick", "--out", f"{name}/out"])
            with subprocess.Popen(limits + command, cwd=self.root, env=environment, stdin=subprocess.DEVNULL,
                                  stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
                _, status, usage = os.wait4(process.pid, 0)
            if notes_reach:
                catcher.reached = frozenset(int(mark.name) for mark in folder.iterdir() if mark.name.isdigit())
            failed_check = any(check.get("verdict") == "fail" for check in read_checks(folder / "out"))
            return Outcome(status == 0, failed_check, usage.ru_utime + usage.ru_stime)


def list_tests(root: pathlib.Path) -> list[Catcher]:
    return [Catcher(name, str(suite.relative_to(root))) for suite in sorted(root.glob("tests/*/*.c"))
            for name in re.findall(r"^TEST(?:_EACH)?\(\s*(\w+)", suite.read_text(encoding="utf-8"), re.MULTILINE)]


def take_objects(build: pathlib.Path) -> None:
    """Copies what the source's own build has compiled, with its times, so that make still knows what is stale."""
    build.mkdir()
    shutil.copy2(SOURCE / "build/flags", build)
    for part in ("generated", "solver", "reference", "reports", "cases", "bench", "tests"):
        if (SOURCE / "build" / part).exists():
            shutil.copytree(SOURCE / "build" / part, build / part)


class Copies:
    """One copy for each job, and what is known of the catchers."""

    def __init__(self, folder: pathlib.Path, jobs: int, is_built: bool = False) -> None:
        self.clean, self.jobs = folder / "clean", jobs
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the folder is removed, as on Ctrl-C
        shutil.copytree(SOURCE, self.clean, ignore=shutil.ignore_patterns(".git", "build", "out", "flexy-out"))
        (self.clean / "solver/reached.c").write_text(NOTE_REACHED, encoding="utf-8")
        frozen = []
        if is_built:
            take_objects(self.clean / "build")
            frozen.append("build/flags")
        if errors := Copy(self.clean, self.clean, frozen).make(jobs):
            sys.exit(f"the source does not build:\n{errors}")
        if subprocess.run(["build/flexy", "verify", "--quick", f"-j{jobs}", "--out", folder / "out"],
                          cwd=self.clean, capture_output=True, check=False).returncode:
            sys.exit("the quick catalogue does not pass without a fault")
        self.cases = [Catcher(name) for name in dict.fromkeys(c["case"] for c in read_checks(folder / "out"))]
        self.tests = list_tests(self.clean)
        self.marks: dict[Edit, set[int]] = {}

        # An edit of a vector kernel is compiled only into the path that this processor takes.
        taken = json.loads((folder / "out/run.json").read_text(encoding="utf-8"))["path"]
        frozen += [f"build/solver/simd/{path}.o" for path in VECTOR_PATHS if path != taken]
        frozen.append("build/generated/build_info.h")
        self.idle: queue.SimpleQueue[Copy] = queue.SimpleQueue()
        for job in range(jobs):
            root = shutil.copytree(self.clean, folder / f"job-{job}", symlinks=True)
            self.idle.put(Copy(root, self.clean, frozen))

    def survey(self, edits: Sequence[Edit]) -> None:
        """Finds what each catcher costs, and which of the edits lie in code that it runs."""
        insertions, self.marks = reach_marks(self.clean, edits)
        copy = self.idle.get()
        if errors := copy.plant(insertions, self.jobs):
            sys.exit(f"the source does not build with marks in it:\n{errors}")
        catchers = self.cases + self.tests
        with concurrent.futures.ThreadPoolExecutor(self.jobs) as pool:
            outcomes = list(pool.map(lambda catcher: copy.run(catcher, notes_reach=True), catchers))
        self.idle.put(copy)
        for catcher, outcome in zip(catchers, outcomes):
            catcher.seconds = outcome.seconds
            if not outcome.passed:
                print(f"warning: {catcher} fails without a fault, and so is left out", file=sys.stderr)
                (self.tests if catcher.suite else self.cases).remove(catcher)

    def reaching(self, catchers: Sequence[Catcher], edits: Sequence[Edit]) -> list[Catcher]:
        """Those that could notice the edits, the cheapest first."""
        return sorted((catcher for catcher in catchers
                       if any(not self.marks[edit] or self.marks[edit] & catcher.reached for edit in edits)),
                      key=lambda catcher: catcher.seconds)

    def each(self, work: Callable[[Copy, int], T], count: int) -> Iterator[T]:
        """Does the work for 0, 1, ... on the copies side by side, and yields the results in order."""
        def on_idle_copy(number: int) -> T:
            copy = self.idle.get()
            try:
                return work(copy, number)
            finally:
                self.idle.put(copy)

        with concurrent.futures.ThreadPoolExecutor(self.jobs) as pool:
            yield from pool.map(on_idle_copy, range(count))
