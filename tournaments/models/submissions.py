from django.db import models


class Submission(models.Model):
    """A form that was acted on lately, so that a second click on its button can be told from a new one."""

    digest = models.CharField(max_length=64, primary_key=True)
    led_to = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.digest
