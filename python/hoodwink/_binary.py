"""Finds the `hoodwink` program."""

import os
import shutil
import sysconfig
from pathlib import Path


def find_binary() -> Path:
    """`HOODWINK_BINARY`, or else the program that was installed with this package, or else the one on `PATH`."""
    if named := os.environ.get("HOODWINK_BINARY"):
        if found := shutil.which(named):
            return Path(found).absolute()
        raise FileNotFoundError(f"HOODWINK_BINARY is {named}, which is not a program")
    # An environment's programs are not on PATH unless it has been activated.
    folders = [
        sysconfig.get_path("scripts"),
        sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user")),
        *os.get_exec_path(),
    ]
    if found := shutil.which("hoodwink", path=os.pathsep.join(folders)):
        return Path(found).absolute()
    raise FileNotFoundError("the hoodwink program is not installed; install the wheel, or name it in HOODWINK_BINARY")
