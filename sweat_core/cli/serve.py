"""Start the dashboard, which is what ``sweat`` does when it is given no command."""

import argparse
import os
import socket

from sweat_core.assets import DASHBOARD
from sweat_core.cli.common import print_notes
from sweat_core.errors import SweatError
from sweat_core.workspace.folder import Workspace, home
from sweat_core.workspace.hosting import SHARED_LIMITS, Mode

_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"
_USUAL_PORTS = range(8501, 8601)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--shared", action="store_true", help="serve a class over the network; there is no log-in"
    )
    parser.add_argument("--address", help="with --shared, the one address to listen on")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from streamlit.web import cli

    chosen = settings(options)
    address = f"http://{chosen['browser.serverAddress']}:{chosen['server.port']}"
    print(f"SWEAT is starting at {address}\nLeave this window open. Ctrl-C stops it.", flush=True)
    try:
        Workspace(home()).check_writable()
    except SweatError as error:
        print_notes([str(error)])
    flags = [
        f"--{name}={value}"
        for name, values in chosen.items()
        for value in (values if isinstance(values, list) else [values])
    ]
    os.environ["SWEAT_MODE"] = Mode.SHARED if options.shared else Mode.PERSONAL
    cli.main(["run", str(DASHBOARD / "app.py"), *flags], prog_name="streamlit")


def settings(options: argparse.Namespace) -> dict[str, object]:
    """Return the settings for Streamlit that outrank environment variables.

    The rest are in .streamlit/config.toml beside app.py.
    """
    if options.address and not options.shared:
        raise SweatError("Only --shared can listen on another address. Add it, or drop --address.")
    address = (options.address or _EVERYWHERE) if options.shared else _LOOPBACK
    always = {
        "server.address": address,
        "server.port": _free_port(options.address or _LOOPBACK, options.port),
        "server.headless": options.no_browser or options.shared,
        "server.fileWatcherType": "none",
        "browser.gatherUsageStats": False,
        "browser.serverAddress": _LOOPBACK,
        "logger.hideWelcomeMessage": True,  # and with it a tip for developers that covers the page
    }
    if not options.shared:
        # No cookie guards this work, so a web site must not reach it by pointing its name here.
        return always | {"server.allowedHosts": [_LOOPBACK, "localhost"]}
    return always | {
        "server.maxUploadSize": SHARED_LIMITS.upload_megabytes,
        # Without a name, Streamlit may ask an outside service for the public address.
        "browser.serverAddress": options.address or socket.gethostname(),
        "client.showErrorDetails": "none",
    }


def _free_port(address: str, wanted: int | None) -> int:
    if wanted is not None and not 0 < wanted < 2**16:
        raise SweatError(f"There is no port {wanted}. Choose one from 1024 to 65535.")
    for port in [wanted] if wanted else _USUAL_PORTS:
        try:
            socket.create_server((address, port)).close()
        except OSError:
            continue
        return port
    raise SweatError(
        f"Port {port} on {address} is in use or not allowed. Choose another with --port."
    )
