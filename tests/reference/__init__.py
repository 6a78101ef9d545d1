"""Microsoft's own interpreters on emulated processors. docs/fidelity.md says how to use them."""

from tests.reference.gwbasic import GwBasic
from tests.reference.home import HOME_MACHINES
from tests.reference.teletypes import MACHINES as TELETYPES

SCREEN_MACHINES = {"gwbasic": GwBasic, **HOME_MACHINES}
MACHINES = TELETYPES | SCREEN_MACHINES
WAITING = ("asking", "key", "polling")
