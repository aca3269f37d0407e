"""Scores every pair of a class with compare50 or copydetect: peers.py TOOL CLASS CSV.

Each tool runs with its default settings. It is called as a library, so it draws no report.
"""

from __future__ import annotations

import csv
import sys
from importlib import import_module
from io import StringIO
from itertools import combinations
from pathlib import Path
from typing import Iterator


def compare50(folders: list[Path]) -> Iterator[tuple[str, str, float]]:
    """Ranks by the pass `structure`, as the command does."""
    tool, api = import_module("compare50"), import_module("compare50._api")
    structure = import_module("compare50.passes").structure
    preprocessor = import_module("compare50._data").Preprocessor(structure.preprocessors)
    submissions = [
        tool.Submission(folder, sorted(file.name for file in folder.iterdir()), preprocessor=preprocessor)
        for folder in folders
    ]
    with api.progress_bar("Scoring", disable=True):
        for score in api.rank(submissions, [], set(), structure, n=len(folders) ** 2):
            yield score.sub_a.path.name, score.sub_b.path.name, score.score


def copydetect(folders: list[Path]) -> Iterator[tuple[str, str, float]]:
    """It compares single files, so each submission's are joined. A pair's score is the larger of its two."""
    tool, defaults = import_module("copydetect"), import_module("copydetect.defaults")
    window = defaults.GUARANTEE_THRESHOLD - defaults.NOISE_THRESHOLD + 1
    prints = {}
    for folder in folders:
        filtered = (
            tool.utils.filter_code(file.read_text(), str(file))[0] for file in sorted(folder.iterdir())
        )
        prints[folder.name] = tool.CodeFingerprint(
            folder.name, defaults.NOISE_THRESHOLD, window, filter=False, fp=StringIO("".join(filtered))
        )
    for first, second in combinations(prints, 2):
        yield first, second, max(tool.compare_files(prints[first], prints[second])[1])


def main() -> None:
    name, folder, out = sys.argv[1:]
    score = {"compare50": compare50, "copydetect": copydetect}[name]
    with open(out, "w", newline="") as file:
        sheet = csv.writer(file, lineterminator="\n")
        sheet.writerow(["first", "second", "score"])
        sheet.writerows(score(sorted(Path(folder).iterdir())))


if __name__ == "__main__":
    main()
