"""What the end-to-end tests share. tests/README.md describes how to write them."""

from .program import PROGRAM, ROOT, SANITIZED, CommandTest, Result, environment, gamecalc

__all__ = ["PROGRAM", "ROOT", "SANITIZED", "CommandTest", "Result", "environment", "gamecalc"]
