"""Importing an entry list, as a three-way merge of the list, its last import and the desk's work.

`events` and `people` read a file's rows, `memory` finds its last import, `linking` finds its players, and
`claims` makes one entry of the rows about one. `planning` compares those with the entrants, and `importing`
carries the plan out or undoes it.
"""
