"""Entries that people make themselves, on a form and with no account."""
