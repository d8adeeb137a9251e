from hall.models.seasons import Season

__all__ = ["Season"]
