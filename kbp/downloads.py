"""Fetch PostgreSQL and spaCy's English model from conda-forge, once, into the user's cache."""

import asyncio
import os
import shutil
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from kbp.errors import KbpError
from kbp.progress import log, step

CHANNEL = "conda-forge"
NEWEST_POSTGRES = 18
SPACY_MODEL = "en_core_web_sm"
SPACY_MODEL_VERSION = "3.8.0"


def cache_folder() -> Path:
    return Path(os.environ.get("KBP_CACHE") or user_cache_path("kbp")).expanduser().absolute()


def postgres_programs(major: int) -> Path:
    """The folder that holds `postgres` and `initdb` of this major version."""

    async def fetch(folder: Path) -> None:
        from rattler import Gateway, VirtualPackage, install, solve

        packages = await solve(
            [CHANNEL],
            [f"postgresql={major}"],
            gateway=Gateway(cache_dir=cache_folder() / "index"),
            virtual_packages=VirtualPackage.detect(),
        )
        await install(packages, folder, cache_dir=cache_folder() / "packages", show_progress=False)

    return _cached(f"postgresql-{major}", fetch, "or set KBP_DATABASE_URL to a server of your own") / "bin"


def spacy_model() -> Path:
    """The folder of the default language model."""

    async def fetch(folder: Path) -> None:
        from rattler import Client, Gateway
        from rattler.package_streaming import download_and_extract

        wanted = f"spacy-model-{SPACY_MODEL}=={SPACY_MODEL_VERSION}"
        gateway = Gateway(cache_dir=cache_folder() / "index")
        # Not installed through the solver, which would bring a second Python and a second spaCy.
        package = (await gateway.query([CHANNEL], ["noarch"], [wanted], recursive=False))[0][0]
        await download_and_extract(Client(), package.url, folder, package.sha256)

    name = f"{SPACY_MODEL}-{SPACY_MODEL_VERSION}"
    folder = _cached(name, fetch, "or set KBP_SPACY_MODEL to an installed model")
    return folder / "site-packages" / SPACY_MODEL / name


def _cached(name: str, fetch: Callable[[Path], Awaitable[None]], way_out: str) -> Path:
    folder = cache_folder() / name
    complete = folder / ".complete"
    if complete.exists():
        return folder

    async def fetch_afresh() -> None:
        shutil.rmtree(folder, ignore_errors=True)
        await fetch(folder)

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / f"{name}.lock"):
        if not complete.exists():
            log.info("Downloading %s from %s into %s (first use only)", name, CHANNEL, folder.parent)
            # A thread of its own, because a notebook already runs an event loop in this one.
            with step(f"Downloading {name}"), ThreadPoolExecutor(1) as thread:
                failure = thread.submit(asyncio.run, fetch_afresh()).exception()
            if failure:
                cause = " ".join(str(failure).split())
                raise KbpError(f"Could not download {name}: {cause}. Check the network and try again, {way_out}.")
            complete.touch()
    return folder
