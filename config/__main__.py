"""The `twenties` command where there is no installed script, as in the download for Windows."""

from config.cli import main

main()
