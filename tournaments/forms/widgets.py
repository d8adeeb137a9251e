from django import forms


class DatePicker(forms.DateInput):
    """The browser's own calendar, which takes only this format whatever the language."""

    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")
