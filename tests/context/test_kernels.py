"""Each kernel against the portable one, also those that this CPU can only emulate."""

import shutil
import subprocess

import pytest

from spacy_structpred.context.network import kernel_names
from tests.support.helpers import ROOT

ROUNDS = 300
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]

pytestmark = pytest.mark.needs_plain_build


@pytest.fixture(autouse=True)
def any_kernel(monkeypatch):
    monkeypatch.delenv("STRUCTPRED_PORTABLE", raising=False)
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")  # It needs ptrace, which may be denied.


def require(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"{missing[0]} is not installed")


def build(folder, compiler, *flags):
    source, program = ROOT / "tests/context/kernels/compare.cc", folder / "compare"
    include = f"-I{ROOT / 'spacy_structpred'}"
    subprocess.run([compiler, "-w", *flags, include, source, "-o", program], check=True)
    return program


def kernels_that_agree(*command):
    return subprocess.check_output([*command, str(ROUNDS)], text=True).split()


def test_the_kernels_of_this_cpu(tmp_path):
    require("g++")
    assert kernels_that_agree(build(tmp_path, "g++", "-O1", *SANITIZERS)) == kernel_names()


def test_vnni_with_its_instructions_emulated(tmp_path):
    require("g++")
    probe = ["g++", "-E", "-include", "simde/x86/avx512/dpbusd.h", "-x", "c++", "-"]
    if subprocess.run(probe, input=b"", capture_output=True).returncode:
        pytest.skip("SIMDe is not installed")
    if "avx2" not in kernel_names():
        pytest.skip("the emulation needs AVX2")
    flags = "-O1", "-mavx2", "-Wno-psabi", "-fwrapv", "-DEMULATE_VNNI", *SANITIZERS
    assert kernels_that_agree(build(tmp_path, "g++", *flags)) == ["vnni"]


def test_neon_is_chosen_where_an_emulated_cpu_has_dot_products(tmp_path):
    require("aarch64-linux-gnu-g++", "qemu-aarch64")
    program = build(tmp_path, "aarch64-linux-gnu-g++", "-O3", "-static")
    assert kernels_that_agree("qemu-aarch64", "-cpu", "neoverse-n1", program) == [
        "portable",
        "neon",
    ]
    assert kernels_that_agree("qemu-aarch64", "-cpu", "cortex-a72", program) == ["portable"]
