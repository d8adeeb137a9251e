"""Fault drills: break a throwaway installation while results pour in, and count what survived."""
