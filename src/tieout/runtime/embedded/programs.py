"""Install conda-forge's build of a program into the cache, once."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from tieout.errors import TieoutError
from tieout.runtime.embedded.locks import locked
from tieout.terminal import console


def install(cache: Path, name: str, specs: Sequence[str]) -> Path:
    """Return the folder of executables that holds the packages, downloading them if need be."""
    prefix = cache / "programs" / name
    finished = prefix / ".installed"
    if not finished.exists():
        prefix.mkdir(parents=True, exist_ok=True)
        with locked(prefix.with_suffix(".lock")):
            if not finished.exists():
                _download(name, specs, prefix, cache / "conda")
                finished.touch()
    return prefix / "bin"


def _download(name: str, specs: Sequence[str], prefix: Path, downloads: Path) -> None:
    import rattler
    from rattler import exceptions

    async def solve_and_install() -> None:
        with console(stderr=True).status("Finding packages"):
            records = await rattler.solve(
                ["conda-forge"],
                specs,
                gateway=rattler.Gateway(cache_dir=downloads / "index"),
                virtual_packages=rattler.VirtualPackage.detect(),
            )
        await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=True)

    console(stderr=True).print(f"Installing {name} into {prefix}. This happens once.")
    try:
        asyncio.run(solve_and_install())
    except (exceptions.GatewayError, exceptions.SolverError, exceptions.InstallerError) as error:
        raise TieoutError(
            f"Could not install {name} from conda-forge: {error}. Check the network and try again."
        ) from error
