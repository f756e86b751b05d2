import ast
import importlib
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parent.parent / "benchmarks"


@pytest.mark.parametrize("path", sorted(BENCHMARKS.rglob("*.py")), ids=lambda path: path.name)
def test_what_a_benchmark_imports_from_usoneko_exists(path):
    """Benchmarks are too slow for the suite, so a renamed function would otherwise break one unseen."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("usoneko."):
            module = importlib.__import__(node.module, fromlist=[each.name for each in node.names])
            assert [each.name for each in node.names if not hasattr(module, each.name)] == []
