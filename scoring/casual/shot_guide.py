"""Ruling on a shot: for each rule set, a tree of at most three questions."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring.engine.rules import TRADITIONAL


@dataclass(frozen=True)
class ShotRuling:
    valid: bool
    consequences: list[str]


@dataclass(frozen=True)
class Question:
    text: str
    answers: list[tuple[str, "Question | ShotRuling"]]


def shot_guide(rule_set: str) -> Question:
    against_a_disc, open_board = _traditional() if rule_set == TRADITIONAL else _modern()
    return _yes_or_no(_("Was an opposing disc on the board before the shot?"), against_a_disc, open_board)


def _modern() -> tuple[Question, Question]:
    """Tournament and club play judge a shot alike."""
    always = _("Any disc that touches the outer line or went off the surface leaves, whoever owns it.")
    stay = _("Every other disc stays where it stopped.")
    set_aside = _("Take the disc out of the hole and set it aside: it counts 20 for its owner.")
    valid = _yes_or_no(
        _("Did a disc drop flat into the hole?"),
        ShotRuling(True, [set_aside, always, stay]),
        ShotRuling(True, [always, stay]),
    )
    with_others = [
        _("The shot disc leaves, and so does every disc of the shooter’s that it touched."),
        _("A 20 among them does not count."),
    ]
    invalid = _yes_or_no(
        _("Did the shot disc touch another of the shooter’s discs?"),
        ShotRuling(False, [*with_others, always, stay]),
        ShotRuling(
            False, [_("The shot disc leaves. If it is in the hole, it does not count."), always, stay]
        ),
    )
    hit = _("Did the shot disc, or another of the shooter’s discs that it set moving, hit an opposing disc?")
    middle = _(
        "Did the shot disc, or another of the shooter’s discs that it moved, "
        "end in the hole, inside the 15 line or touching that line?"
    )
    return _yes_or_no(hit, valid, invalid), _yes_or_no(middle, valid, invalid)


def _traditional() -> tuple[Question, Question]:
    rest = [
        _("Any disc that went off the surface, or leans into the ditch, leaves."),
        _("Every other disc stays where it stopped."),
    ]
    added = _("Add 20 to its owner’s total now and take the disc out. It is not counted again.")
    held = _(
        "The 20 is held: it stays in the hole, where it can be knocked out. "
        "If it survives, it joins this round’s count."
    )
    valid = Question(
        _("Did a disc drop flat into the hole?"),
        [
            (_("Yes"), ShotRuling(True, [added, *rest])),
            (_("Yes, and 20 would finish the game"), ShotRuling(True, [held, *rest])),
            (_("No"), ShotRuling(True, rest)),
        ],
    )
    invalid = ShotRuling(False, [_("Only the shot disc leaves, even from the hole."), *rest])
    return _yes_or_no(_("Did the shot touch an opposing disc?"), valid, invalid), valid


def _yes_or_no(text: str, yes: Question | ShotRuling, no: Question | ShotRuling) -> Question:
    return Question(text, [(_("Yes"), yes), (_("No"), no)])
