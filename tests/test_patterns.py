"""Regular expressions that are compiled when they are first used."""

import importlib
import pkgutil
import re

import pytest

import basic
from basic.patterns import lazy_pattern


def test_a_pattern_is_compiled_with_its_flags_when_it_is_first_used():
    assert lazy_pattern("a+", re.IGNORECASE).findall("baAb") == ["aA"]
    faulty = lazy_pattern("(")
    with pytest.raises(re.error):
        faulty.search("")


def test_every_modules_patterns_compile():
    names = [module.name for module in pkgutil.walk_packages(basic.__path__, "basic.")]
    modules = [importlib.import_module(name) for name in names if "__main__" not in name]
    values = [value for module in modules for value in vars(module).values()]
    patterns = [value for value in values if isinstance(value, type(lazy_pattern("")))]
    assert patterns
    assert all(pattern.groups >= 0 for pattern in patterns)
