from django import forms
from django.utils.translation import gettext_lazy as _


class LogoForm(forms.Form):
    logo = forms.FileField(
        label=_("Choose a picture"),
        help_text=_("PNG, JPEG, GIF, WebP or BMP. It is shown on white."),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/gif,image/webp,image/bmp"}),
    )
