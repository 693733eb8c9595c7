"""Runs the sessions in the manual."""

import doctest
import re
import unittest
from pathlib import Path

from support import MLIR_INCLUDE


class ManualTest(unittest.TestCase):
    def test_sessions(self):
        page = Path("docs/python.md")
        text = re.sub(r"^```.*", "", page.read_text(), flags=re.MULTILINE)
        names = {"MLIR_INCLUDE": MLIR_INCLUDE, "__name__": "manual"}
        test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
        results = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
        self.assertEqual((results.failed, results.attempted > 0), (0, True))
