"""Compile the Cython modules. The metadata is in setup.cfg."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

PACKAGE = Path("spacy_structpred")

# No -march flag: rows.h picks vector instructions when the code runs. Fused
# multiply-adds are off so that every CPU trains the same weights.
# Apple's compiler takes C++98 unless it is told a standard.
COMPILE_ARGS = ["-std=c++17", "-O3", "-g0", "-ffp-contract=off"]
if sys.platform == "win32":
    COMPILE_ARGS = ["/std:c++17", "/O2"]

LINK_ARGS = []
if os.environ.get("STRUCTPRED_SANITIZE"):
    LINK_ARGS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    COMPILE_ARGS += [*LINK_ARGS, "-O1", "-g1", "-D_GLIBCXX_SANITIZE_VECTOR"]

# Cython's memoryview code is compiled once, into this module, and not into every other.
SHARED_MODULE = f"{PACKAGE}._cython_shared"

extensions = [
    Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        language="c++",
        include_dirs=[PACKAGE.as_posix()],
        depends=[header.as_posix() for header in sorted(PACKAGE.rglob("*.h"))],
        extra_compile_args=COMPILE_ARGS,
        extra_link_args=LINK_ARGS,
    )
    for source in sorted(PACKAGE.rglob("*.pyx"))
]

setup(
    packages=[*find_packages(include=[f"{PACKAGE}*"]), f"{PACKAGE}.configs"],
    package_dir={f"{PACKAGE}": f"{PACKAGE}", f"{PACKAGE}.configs": "configs"},
    ext_modules=cythonize(
        [Extension(SHARED_MODULE, [f"{PACKAGE}/_cython_shared.c"]), *extensions],
        shared_utility_qualified_name=SHARED_MODULE,
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
