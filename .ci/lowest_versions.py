"""Prints pip's constraints for the lowest version that pyproject.toml allows of each dependency."""

import re
import sys
import tomllib

with open("pyproject.toml", "rb") as file:
    dependencies = tomllib.load(file)["project"]["dependencies"]
for dependency in dependencies:
    if not (bound := re.match(r"([\w.-]+)>=([\w.]+)", dependency)):
        sys.exit(f"{dependency} has no lower bound")
    print(f"{bound[1]}=={bound[2]}")
