"""Points editable installs at IronLint's copy of the old project.

Python loads this at its start, whichever virtual environment it belongs to.
"""

import atexit
import importlib.machinery
import os
import sys

_here = os.path.dirname(__file__)
_real, _copy = os.environ.get("IRONLINT_OLD_RUN", "\0\n\0").split("\n")


def _moved(path):
    full = os.path.realpath(path)
    ours = (full + os.sep).startswith(_real + os.sep) and "site-packages" not in full
    if sys.base_prefix.startswith(_real + os.sep) and full.startswith(sys.base_prefix):
        return path
    return _copy + full[len(_real) :] if ours else path


def _is_installed(file):
    """Whether the file is a program of the virtual environment, such as .venv/bin/pytest."""
    programs = os.path.realpath(os.path.join(sys.prefix, "Scripts" if os.name == "nt" else "bin"))
    return os.path.dirname(os.path.realpath(file)) == programs


@atexit.register
def _report_escape():
    for module in list(sys.modules.values()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and _moved(file) != file and not _is_installed(file):
            open(os.path.join(_here, "escaped"), "w").close()


sys.path[:] = [_moved(_entry) for _entry in sys.path]
for _name, _finder in list(sys.modules.items()):
    if _name.startswith("__editable__") and hasattr(_finder, "MAPPING"):
        _finder.MAPPING.update({key: _moved(to) for key, to in _finder.MAPPING.items()})

_hidden = importlib.machinery.PathFinder.find_spec(
    "sitecustomize", [_entry for _entry in sys.path if _entry != _here]
)
if _hidden:
    exec(_hidden.loader.get_code("sitecustomize"), {"__file__": _hidden.origin})
