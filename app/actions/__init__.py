"""What a GM can do. An action is a function of an `Edit`: it loads, applies a rule, and writes.

`Campaign.run` makes it one transaction and one undo step. An action that rolls takes its dice
second. Actions may call each other; the last `describe` names the step.
"""

from app.store.campaign import Campaign
from app.store.edit import Edit

__all__ = ["Campaign", "Edit"]
