"""From the facts, the results and the places already shown to every game of an event. No Django.

`lay_out_stage` in `events.py` is the way in.
"""
