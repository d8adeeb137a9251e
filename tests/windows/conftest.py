import os

# These start the download as a volunteer would, on the usual port and with the usual data folder.
# So they run only where .ci/windows names an unzipped one.
collect_ignore_glob = [] if os.environ.get("DOWNLOAD") else ["test_*.py"]
