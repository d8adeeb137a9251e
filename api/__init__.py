"""The REST API: serializers and routes over the services of the other apps."""
