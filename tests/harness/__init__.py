"""What the end-to-end tests share. tests/README.md describes how to write them."""

from .program import PROGRAM, ROOT, SANITIZED, SLOW_JOB, CommandTest, environment, gamecalc

__all__ = ["PROGRAM", "ROOT", "SANITIZED", "SLOW_JOB", "CommandTest", "environment", "gamecalc"]
