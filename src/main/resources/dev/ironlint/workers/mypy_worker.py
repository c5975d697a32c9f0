"""Answers as mypy's command line does, from the engine of its daemon. See protocol.d.mts.

dmypy itself takes no overlays, and when it checks part of a module again it loses the findings
that belong to the whole, such as unused ignores. So this keeps the findings of whole modules only.
"""

from __future__ import annotations

import builtins
import io
import json
import os
import re
import resource
import sys
from typing import Any

from mypy import build, main
from mypy.errors import CompileError
from mypy.fscache import FileSystemCache
from mypy.modulefinder import BuildSource
from mypy.options import Options
from mypy.server.update import FineGrainedBuildManager
from mypy.util import module_prefix

# Past this many modules, a new process is quicker than checking each again.
MAX_UPDATES = 40

overlays: dict[str, str | None] = {}
inputs: dict[tuple[str, str, bool], bool] = {}
real_open, real_stat, real_listdir = builtins.open, os.stat, os.listdir


def observe(aspect: str, name: Any, real: bool = False) -> str:
    path: str = os.path.abspath(name)
    if (aspect, path, real) not in inputs:
        inputs[aspect, path, real] = os.path.lexists(path)
    if not real and overlays.get(path, "") is None:
        raise FileNotFoundError(2, "No such file or directory", name)
    return path


def added(directory: str) -> set[str]:
    prefix = directory + os.sep
    return {
        path[len(prefix) :].split(os.sep)[0]
        for path, text in overlays.items()
        if text is not None and path.startswith(prefix)
    }


def overlaid_open(name: Any, mode: str = "r", *rest: Any, **named: Any) -> Any:
    if isinstance(name, int) or "r" not in mode:
        return real_open(name, mode, *rest, **named)
    text = overlays.get(observe("content", name))
    if text is None:
        return real_open(name, mode, *rest, **named)
    return io.BytesIO(text.encode()) if "b" in mode else io.StringIO(text)


def overlaid_stat(name: Any, **named: Any) -> os.stat_result:
    if isinstance(name, int):
        return real_stat(name, **named)
    path = observe("entry", name)
    if path in overlays:
        return real_stat(__file__)
    return real_stat("." if added(path) else name, **named)


def overlaid_listdir(name: Any = ".") -> list[str]:
    path = observe("listing", name)
    more = added(path)
    names = more.union(real_listdir(name) if os.path.lexists(path) or not more else [])
    return [each for each in names if overlays.get(os.path.join(path, each), "") is not None]


def by_file(messages: list[str]) -> dict[str, list[str]]:
    files: dict[str, list[str]] = {}
    for message in messages:
        files.setdefault(os.path.abspath(message.split(":")[0]), []).append(message)
    return files


class Project:
    def __init__(self, arguments: list[str]) -> None:
        self.arguments = arguments
        self.files = FileSystemCache()
        sources, options = self.read_arguments()
        options.report_dirs = {}
        options.fine_grained_incremental = True
        options.cache_dir = os.devnull
        # Other processes and the native parser would read past the overlays.
        for setting in "num_workers", "native_parser":
            if hasattr(options, setting):
                setattr(options, setting, type(getattr(options, setting))())
        result = build.build(sources, options, fscache=self.files)
        self.engine = FineGrainedBuildManager(result)
        self.findings = by_file(result.errors)
        self.sources = {it.module: it.path for it in sources}
        self.places: dict[str, object] = {}
        self.note_places()

    def read_arguments(self) -> tuple[list[BuildSource], Options]:
        complaints = io.StringIO()
        given = main.process_options(
            self.arguments, stdout=complaints, stderr=complaints, fscache=self.files
        )
        self.complaints = complaints.getvalue()
        return given

    def place(self, module: str) -> object:
        found = self.engine.manager.find_module_cache.find_module(module)
        return os.path.abspath(found) if isinstance(found, str) else found

    def note_places(self) -> None:
        """Where each imported name leads, so that a new file which takes one over is noticed."""
        for state in self.engine.graph.values():
            for module in state.id, *state.suppressed:
                if module not in self.places:
                    self.places[module] = self.place(module)

    def modules(self) -> dict[str, str]:
        return {os.path.abspath(it.path): name for name, it in self.engine.graph.items() if it.path}

    def reshape(self) -> list[str] | None:
        """Takes in new and deleted modules. Gives the files to check again, or None to restart."""
        self.engine.manager.find_module_cache.clear()
        now = {it.module: it.path for it in self.read_arguments()[0]}
        new = [(name, path or "") for name, path in now.items() - self.sources.items()]
        gone = [(name, path or "") for name, path in self.sources.items() - now.items()]
        names = {name for name, _ in new + gone}
        if (
            len(names) > MAX_UPDATES
            or len(names) < len(new + gone)
            or any(not re.fullmatch(r"(?!.*__init__).*\.py", path) for _, path in new + gone)
            or any(os.path.exists(path) for _, path in gone)
            or any(self.place(it) != was for it, was in self.places.items() if it not in names)
        ):
            return None
        self.sources = now
        if not names:
            return []
        self.engine.update(new, gone)
        for name, path in new + gone:
            self.findings.pop(os.path.abspath(path), None)
            self.places.pop(name, None)
        named = re.compile("|".join(rf"\b{re.escape(it.split('.')[-1])}\b" for it in names).encode())
        return [os.path.abspath(path) for _, path in new] + [
            path
            for path, name in self.modules().items()
            if self.is_checked(name) and os.path.exists(path) and named.search(self.files.read(path))
        ]

    def is_checked(self, module: str) -> bool:
        return not self.engine.graph[module].ignore_all

    def affected(self) -> list[str]:
        names = {module_prefix(self.engine.graph, it) for it in self.engine.processed_targets}
        return [path for path, name in self.modules().items() if name in names]

    def update(self, changed: list[dict[str, str]]) -> bool:
        """Checks the edited modules, and those that they affect. False if that is not enough."""
        self.files.flush()
        # An install may add a .pth file, and mypy asks for the search path only once.
        if any(it["path"].endswith(("site-packages", "dist-packages")) for it in changed):
            return False
        graph = self.engine.graph
        edited = [it["path"] for it in changed if it["aspect"] == "content"]
        earlier = self.modules()
        waiting = [it for it in edited if os.path.exists(it)]
        if len(waiting) < len(changed):
            before = set(graph)
            again = self.reshape()
            if again is None or self.engine.blocking_error:
                return False
            known = earlier.keys() | self.modules().keys()
            if any(it["aspect"] != "listing" and it["path"] not in known for it in changed):
                return False
            if set(graph) != before:
                again += self.affected() + self.arrivals(before)
            waiting = list(dict.fromkeys(waiting + again))
        for _ in range(MAX_UPDATES):
            if not waiting:
                self.note_places()
                return True
            path = waiting.pop(0)
            name = self.modules().get(path)
            if name is None or not os.path.exists(path):
                return False
            before, state = set(graph), graph[name]
            missing, needed = set(state.suppressed), set(state.dependencies)
            self.engine.flush_cache()
            # The engine would check these again only to repeat their findings.
            self.engine.previous_targets_with_errors = set()
            said = by_file(self.engine.update([(name, state.xpath)], []))
            if self.engine.blocking_error or set(graph[name].suppressed) - missing:
                return False
            if needed - set(graph[name].dependencies) and self.has_followed_findings():
                return False
            self.findings[path] = said.get(path, [])
            again = [it for it in self.affected() if it != path]
            if set(graph) != before:
                # The engine speaks only of the module that it checked last.
                again += [*self.arrivals(before), path]
            waiting += [it for it in dict.fromkeys(again) if it not in waiting]
        return False

    def arrivals(self, known: set[str]) -> list[str]:
        modules = self.modules().items()
        return [path for path, name in modules if name not in known and self.is_checked(name)]

    def has_followed_findings(self) -> bool:
        """Whether a module has findings that count only as long as something imports it."""
        modules = self.modules()
        return any(it and modules.get(path) not in self.sources for path, it in self.findings.items())

    def answer(self) -> dict[str, object]:
        lines = [line for messages in self.findings.values() for line in messages]
        status = int(any(": error:" in line for line in lines))
        return {"status": status, "stdout": "\n".join(lines) + "\n", "stderr": self.complaints}


def serve() -> None:
    replies, sys.stdout = sys.stdout, sys.stderr
    sys.setrecursionlimit(2**14)
    setattr(builtins, "open", overlaid_open)
    setattr(os, "stat", overlaid_stat)
    setattr(os, "listdir", overlaid_listdir)
    project: Project | None = None
    reported = 0
    for line in sys.stdin.buffer:
        request = json.loads(line)
        overlays.clear()
        overlays.update(request["overlays"])
        arguments = request["questions"][0]["arguments"]
        if project and (arguments != project.arguments or not project.update(request["changed"])):
            print(json.dumps({"restart": True}), file=replies, flush=True)
            return
        try:
            project = project or Project(arguments)
            answer = project.answer()
        except CompileError as error:
            if not any(re.search(r":\d+: error:", it) for it in error.messages):
                raise
            answer = {"status": 2, "stdout": "\n".join(error.messages) + "\n", "stderr": ""}
        for module in list(sys.modules.values()):
            if file := vars(module).get("__file__"):
                observe("content", file, real=True)
        fresh = [
            {"aspect": aspect, "path": path, "real": real, "existed": existed}
            for (aspect, path, real), existed in list(inputs.items())[reported:]
        ]
        reported += len(fresh)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        used = peak if sys.platform == "darwin" else peak * 1024
        reply = {"answers": [answer], "inputs": fresh, "bytes": used}
        print(json.dumps(reply), file=replies, flush=True)


serve()
