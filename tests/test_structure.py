"""Imports point one way, and the machine leaves streams, threads and waiting to its host."""

import ast
import re
from functools import cache
from graphlib import TopologicalSorter

import pytest

from tests.transcripts import ROOT

LAYERS = """
    records patterns errors encoding limits folders printhead numbers syntax files devices rules interpreter
    keywords dialects listing compiler report machine hosts tools repl hosts.site library pytest_plugin
    __init__ cli __main__
"""
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in (ROOT / "basic").rglob("*.py")
}


def imports(module):
    """A package is named by its `__init__`, as it is in MODULES."""
    for name in imported_names(module):
        yield f"{name}.__init__" if f"{name}.__init__" in MODULES and name != "basic" else name


@cache
def imported_names(module):
    names = []
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return names


def layer(module):
    return LAYERS.split().index("hosts.site" if ".hosts.site." in module else module.split(".")[1])


@pytest.mark.parametrize("module", MODULES)
def test_a_module_imports_only_from_its_layer_and_below(module):
    assert not [name for name in imports(module) if name in MODULES and layer(name) > layer(module)]


def test_no_modules_import_each_other():
    # A package that imports one of its own modules names itself, which is no cycle.
    graph = {module: set(imports(module)) & MODULES.keys() - {module} for module in MODULES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_the_interpreter_has_no_streams_no_clock_and_no_generated_code():
    for module in (module for module in MODULES if module.startswith("basic.interpreter")):
        assert not {"sys", "time", "signal"} & set(imports(module))
        assert not re.search(r"\b(exec|eval)\(|(?<!re\.)\bcompile\(", MODULES[module].read_text("utf-8"))


def test_the_machine_never_blocks_sleeps_or_starts_a_thread():
    machine = tuple(f"basic.{name}" for name in ("devices", "interpreter", "keywords", "dialects", "machine"))
    banned = {"time", "threading", "signal", "select", "subprocess", "asyncio"}
    found = {module: banned & set(imports(module)) for module in MODULES if module.startswith(machine)}
    assert not {module: names for module, names in found.items() if names}
