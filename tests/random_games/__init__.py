"""Seeded random games over the whole language, and a brute force that shares nothing with src/."""
