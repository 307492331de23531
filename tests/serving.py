"""Starts the real command, for the tests that talk to it."""

import re
import subprocess
import sys
from contextlib import contextmanager


def serving(*arguments, python=("-m", "duralex")):
    return announcing([sys.executable, *python, *arguments])


@contextmanager
def announcing(command, **options):
    """The process and the address that it announces. It is killed afterwards."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **options) as process:
        try:
            announced = (re.search(r"http://\S+", line) for line in process.stdout)
            yield process, next(filter(None, announced))[0]
        finally:
            process.kill()
