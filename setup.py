"""Compile the Cython modules. The metadata is in setup.cfg."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

PACKAGE = Path("spacy_structpred")
# Cython's memoryview code is compiled once, into this module, and not into every other.
SHARED_MODULE = f"{PACKAGE}._cython_shared"
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,  # Plain C functions take less code than ones that can be inspected.
}
# What nearly all of the generated C++ includes.
COMMON_HEADERS = """\
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <algorithm>
#include <cmath>
#include <ios>
#include <stdexcept>
#include <vector>
"""

if sys.platform == "win32":
    C_ARGS = ["/O2"]
    CPP_ARGS = ["/std:c++17", *C_ARGS]
else:
    # No -march flag: rows_avx2.h picks vector instructions when the code runs. Fused
    # multiply-adds are off so that every CPU trains the same weights.
    C_ARGS = ["-O3", "-g0", "-ffp-contract=off"]
    # Apple's compiler takes C++98 unless it is told a standard.
    CPP_ARGS = ["-std=c++17", *C_ARGS]

LINK_ARGS = []
if os.environ.get("STRUCTPRED_SANITIZE"):
    LINK_ARGS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    CPP_ARGS += [*LINK_ARGS, "-O1", "-g1", "-D_GLIBCXX_SANITIZE_VECTOR"]


class BuildWithCommonHeaders(build_ext):
    """Have the compiler read the common headers once, and not again for each module."""

    def build_extensions(self) -> None:
        if sys.platform == "linux":
            header = self.precompiled_header()
            for extension in self.extensions:
                if extension.language == "c++":
                    extension.extra_compile_args = [*CPP_ARGS, "-include", str(header)]
        super().build_extensions()

    def precompiled_header(self) -> Path:
        header = Path(self.build_temp, "common.cpp")  # setuptools compiles no file named .h.
        header.parent.mkdir(parents=True, exist_ok=True)
        header.write_text(COMMON_HEADERS)
        (compiled,) = self.compiler.compile(
            [str(header)],
            self.build_temp,
            extra_preargs=["-x", "c++-header"],
            extra_postargs=CPP_ARGS,
        )
        Path(compiled).replace(f"{header}.gch")
        return header


def extensions() -> list[Extension]:
    shared = Extension(SHARED_MODULE, [f"{PACKAGE}/_cython_shared.c"], extra_compile_args=C_ARGS)
    modules = [
        Extension(
            ".".join(source.with_suffix("").parts),
            [source.as_posix()],
            language="c++",
            include_dirs=[PACKAGE.as_posix()],
            depends=[header.as_posix() for header in sorted(PACKAGE.rglob("*.h"))],
            extra_compile_args=CPP_ARGS,
            extra_link_args=LINK_ARGS,
        )
        for source in sorted(PACKAGE.rglob("*.pyx"))
    ]
    return cythonize(
        [shared, *modules],
        shared_utility_qualified_name=SHARED_MODULE,
        compiler_directives=DIRECTIVES,
        nthreads=os.cpu_count(),
    )


if __name__ == "__main__":  # On macOS and Windows, Cython's processes import this file.
    setup(
        packages=[*find_packages(include=[f"{PACKAGE}*"]), f"{PACKAGE}.configs"],
        package_dir={f"{PACKAGE}": f"{PACKAGE}", f"{PACKAGE}.configs": "configs"},
        ext_modules=extensions(),
        cmdclass={"build_ext": BuildWithCommonHeaders},
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
