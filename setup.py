"""Compiles the solver's searches. Everything else about the package is in pyproject.toml.

The modules of `scorpion.solver.core` are joined into one, so that the C compiler can inline across them
and their sources stay importable beside it. With no C compiler the install still succeeds.
"""

import re
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = Path("service/scorpion/solver/core")
# Each after those that it imports.
MODULES = ["board", "moves", "hops", "pruning", "search", "playouts", "guesses", "advice", "episodes"]
DIRECTIVES = {"language_level": 3, "cdivision": True, "auto_pickle": False}


def c_function(match: re.Match[str]) -> str:
    """Every C function runs without the GIL and raises nothing."""
    indent, head, result = match.groups()
    marks = "".join(f"{indent}@cython.{mark}\n" for mark in ("cfunc", "nogil", "exceptval(check=False)"))
    return f"{marks}{head} -> {'cython.void' if result == 'None' else result}:"


def joined_source() -> str:
    source = "\n".join((CORE / f"{name}.py").read_text(encoding="utf-8") for name in MODULES)
    source = re.sub(r"^from scorpion\.solver\.core\.\w+ import (\([^)]*\)|.*)$", "", source, flags=re.M)
    # A whole-number constant becomes a C constant.
    source = re.sub(r"^([A-Z_]+ = -?\d+)( +#.*)?$", r"cdef enum:\n    \1", source, flags=re.M)
    source = re.sub(r"^( *)@cython\.cfunc\n(.*?) -> ([\w.]+):$", c_function, source, flags=re.M | re.S)
    return (CORE / "machine.pxi").read_text(encoding="utf-8") + source


class BuildSolver(build_ext):
    def build_extension(self, extension: Extension) -> None:
        joined = Path(self.build_temp, "_compiled.pyx")
        joined.parent.mkdir(parents=True, exist_ok=True)
        joined.write_text(joined_source(), encoding="utf-8")
        (translated,) = cythonize(Extension(extension.name, [str(joined)]), compiler_directives=DIRECTIVES)
        extension.sources = translated.sources
        super().build_extension(extension)


setup(
    ext_modules=[Extension("scorpion.solver._compiled", [], optional=True)],
    cmdclass={"build_ext": BuildSolver},
)
