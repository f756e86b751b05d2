import os
import subprocess
import sys

FILES = {
    "limits.py": "LIMIT = 100\nOTHER = 1\n",
    "low.py": """
from limits import LIMIT
from usoneko.core.jit import inner

@inner
def limit():
    return LIMIT + 1
""",
    "high.py": """
from low import limit
from usoneko.core.jit import jit

@jit
def doubled():
    return 2 * limit()
""",
}
SCRIPT = "from high import doubled; print(doubled(), 'cached' if doubled.stats.cache_hits else 'compiled')"


def test_a_kernel_is_compiled_again_only_when_something_that_it_uses_changes(tmp_path):
    def run(name="limits.py", old="", new=""):
        (tmp_path / name).write_text((tmp_path / name).read_text().replace(old, new))
        environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", SCRIPT]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip()

    for name, source in FILES.items():
        (tmp_path / name).write_text(source)
    assert run() == "202 compiled"
    assert run("limits.py", "OTHER = 1", "OTHER = 2") == "202 cached"
    assert run("limits.py", "100", "200") == "402 compiled"
    assert run("low.py", "+ 1", "+ 2") == "404 compiled"
