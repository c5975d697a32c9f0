"""Answers as mypy's command line does, from the engine of its daemon. See protocol.d.ts.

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
        complaints = io.StringIO()
        sources, options = main.process_options(
            arguments, stdout=complaints, stderr=complaints, fscache=self.files
        )
        self.complaints = complaints.getvalue()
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

    def update(self, paths: list[str]) -> bool:
        """Checks the edited modules, and those that they affect. False if that is not enough."""
        self.files.flush()
        graph = self.engine.graph
        modules = {os.path.abspath(it.path): name for name, it in graph.items() if it.path}
        waiting = list(paths)
        for _ in range(MAX_UPDATES):
            if not waiting:
                return True
            path = waiting.pop(0)
            if path not in modules or not os.path.exists(path):
                return False
            name = modules[path]
            known, missing = set(graph), set(graph[name].suppressed)
            self.engine.flush_cache()
            # The engine would check these again only to repeat their findings.
            self.engine.previous_targets_with_errors = set()
            said = by_file(self.engine.update([(name, graph[name].xpath)], []))
            if self.engine.blocking_error or set(graph) != known:
                return False
            if set(graph[name].suppressed) - missing:
                return False
            self.findings[path] = said.get(path, [])
            affected = {module_prefix(graph, it) for it in self.engine.processed_targets} - {name}
            waiting += [it for it in modules if modules[it] in affected and it not in waiting]
        return False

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
        changed = request["changed"]
        if project and (
            arguments != project.arguments
            or any(it["aspect"] != "content" for it in changed)
            or not project.update([it["path"] for it in changed])
        ):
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
