"""--timeout, --max-memory, and the system's own limits."""

import os
import resource
import unittest

from harness import SANITIZED, SLOW_JOB, CommandTest

LARGE_JOB = ("-e", "d900000", "--format", "json")


def address_space(megabytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))


class Budget(CommandTest):
    def test_the_time_limit(self):
        self.assertIn("time limit of 0.2 seconds", self.refusal(3, *SLOW_JOB, "--timeout", "0.2"))

    def test_the_time_limit_holds_while_waiting_for_input(self):
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, writer)
        self.assertIn("time limit", self.refusal(3, "-", "--timeout", "0.1", stdin=reader))

    def test_the_time_limit_holds_while_waiting_for_a_reader(self):
        os.mkfifo(self.folder / "pipe")
        self.assertIn("time limit", self.refusal(3, "bobing", "-o", "pipe", "--timeout", "0.1"))

    def test_the_memory_limit_in_each_spelling(self):
        for size in ("8M", "8mb", "8MiB", "8192K", "0.0078125G", "8388608"):
            self.assertIn("limit of 8 MB", self.refusal(3, *LARGE_JOB, "--max-memory", size))

    def test_a_small_job_fits_in_small_limits(self):
        self.assertEqual(self.output("bobing", "--max-memory", "32M", "--timeout", "30"),
                         self.output("bobing"))

    @unittest.skipIf(SANITIZED, "the sanitizers need a vast address space")
    def test_the_budget_shrinks_with_the_address_space(self):
        self.assertIn("725/1944", self.output("bobing", preexec_fn=address_space(128)))
        self.assertIn("memory than the limit of 43 MB",
                      self.refusal(3, *LARGE_JOB, preexec_fn=address_space(128)))

    @unittest.skipIf(SANITIZED, "the sanitizers need a vast address space")
    def test_real_exhaustion_is_a_limit_too_and_leaves_no_file(self):
        message = self.refusal(3, *LARGE_JOB, "--max-memory", "1T", "-o", "a.json",
                               preexec_fn=address_space(100))
        self.assertIn("the system's limit", message)
        self.assertEqual(os.listdir(self.folder), [])
