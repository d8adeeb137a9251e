"""An event's placings and prizes, as far as there is anything to tell."""

from dataclasses import replace

from play.placings.results import Results


def worth_showing(results: Results) -> Results | None:
    """None until a result has set anyone apart."""
    if results.final:
        return results
    if all(placing.place == 1 for placing in results.placings):
        return None
    # Nobody is given a medal that the next game could take away.
    return replace(results, podiums=[])
