"""usage: check_skips.py JUNIT_FILE PHRASE...

Fails if a test was skipped for a reason that holds none of the phrases.
"""

import sys
from xml.etree import ElementTree

report, *phrases = sys.argv[1:]
skips = [skip for skip in ElementTree.parse(report).iter("skipped") if skip.get("type") != "pytest.xfail"]
reasons = {skip.text or skip.get("message", "") for skip in skips}
if unexpected := sorted(reason for reason in reasons if not any(phrase in reason for phrase in phrases)):
    sys.exit("These skips were not expected:\n" + "\n".join(unexpected))
