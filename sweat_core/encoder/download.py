"""Fetch a model's files from the Hugging Face hub: all of them, or none."""

from pathlib import Path
from typing import NamedTuple

from sweat_core.encoder.files import FILES, WEIGHTS, Progress, checksum_of
from sweat_core.errors import SweatError
from sweat_core.storing import write_folder


class Release(NamedTuple):
    """Name a model on the hub, at one revision so that a study replays years later."""

    name: str
    revision: str | None = None
    checksum: str | None = None
    size: int = 500_000_000  # in bytes


GENERAL = Release(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "6a7b35dcfb881901089d2343e15331562cad6964fc19d457bed901cbc2b98f1a",
    479_723_763,
)
ENGLISH_READER = Release(
    "MoritzLaurer/deberta-v3-base-zeroshot-v2.0",
    "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8",
    "840df50f67e8469afe5090539f902c774befb2abc863a80413993e5994b821e0",
    377_529_570,
)
MULTILINGUAL_READER = Release(
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    "8fd133a0d13236f196595a06e526b2783cb0d557cf68f10171e7612f50a3bdc1",
    573_969_290,
)
RELEASES = GENERAL, ENGLISH_READER, MULTILINGUAL_READER
GENERAL_MODEL = GENERAL.name


def download(release: Release, folder: Path, progress: Progress) -> None:
    """Download a model's files into a folder, which appears only once it is whole."""
    with write_folder(folder, "The model", "SWEAT_CACHE") as staged:
        _fetch_files(release, staged, progress)
        if release.checksum and checksum_of(staged) != release.checksum:
            raise _failure(release.name, "what arrived is not that model")
        progress(1)


def _fetch_files(release: Release, folder: Path, progress: Progress) -> None:
    """Fetch a release's files into a folder, through the hub client's bare session.

    `hf_hub_download` may hand the work to threads that cannot be stopped, and names the user's
    system in its requests.
    """
    from httpx2 import HTTPError, InvalidURL
    from huggingface_hub import constants, errors, get_session, hf_hub_url

    model, timeout = release.name, max(constants.HF_HUB_DOWNLOAD_TIMEOUT, 30)
    try:
        session = get_session()
    except (ImportError, ValueError, InvalidURL) as error:  # it reads the proxies as it is made
        raise SweatError(
            f"“{model}” could not be downloaded: ALL_PROXY, HTTPS_PROXY or HTTP_PROXY names a "
            "SOCKS proxy, or another that SWEAT cannot use. Start SWEAT with an http:// proxy or "
            f"none, or copy the model's files ({', '.join(FILES)}) to a folder and open that."
        ) from error
    try:
        for name in FILES:
            progress(0)
            url = hf_hub_url(model, name, revision=release.revision)
            with (
                session.stream("GET", url, timeout=timeout) as response,
                (folder / name).open("wb") as file,
            ):
                if not response.is_success:
                    raise _failure(model, f"the hub answered {response.status_code} for {name}")
                size = int(response.headers.get("Content-Length", 0)) or release.size
                for chunk in response.iter_bytes():
                    file.write(chunk)
                    progress(min(file.tell() / size, 1) if name == WEIGHTS else 0)
    except errors.HFValidationError as error:
        raise SweatError(
            f"“{model}” is neither a folder nor the name of a model on the Hugging Face hub. "
            "Correct SWEAT_ENCODER or SWEAT_READER, or unset it."
        ) from error
    except errors.OfflineModeIsEnabled as error:
        raise _failure(model, "HF_HUB_OFFLINE forbids it") from error
    except HTTPError as error:
        raise _failure(model, "the connection to the Hugging Face hub failed") from error


def _failure(model: str, cause: str) -> SweatError:
    return SweatError(
        f"“{model}” could not be downloaded: {cause}. Check your internet connection and try "
        f"again, or copy its files ({', '.join(FILES)}) to a folder and open that."
    )
