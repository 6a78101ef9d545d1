"""Where the tests find the repository and the conformance suites."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared/conformance"
