from django.urls import path

from exchange.views import snapshots

app_name = "exchange"

urlpatterns = [
    path("manage/backups/", snapshots.overview, name="snapshots"),
    path("manage/backups/take/", snapshots.take, name="take_snapshot"),
    path("manage/backups/<str:name>/download/", snapshots.download, name="download_snapshot"),
    path("manage/backups/<str:name>/restore/", snapshots.restore, name="restore_snapshot"),
]
