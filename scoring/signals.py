"""How the apps above hear of results."""

from django.dispatch import Signal

#: Sent inside the transaction when a game gains or changes its final result, or is cleared, with `game`,
#: `change`, and the final scores `before` and `after` (None where there is none). A receiver may raise
#: `Refusal`.
result_changed = Signal()
