"""``sweat``, with no command: start the dashboard."""

import argparse
import os
import socket

from sweat_core.assets import DASHBOARD
from sweat_core.errors import SweatError
from sweat_core.hosting import Mode

_LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(8501, 8601)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from streamlit.web import cli

    os.environ["SWEAT_MODE"] = Mode.PERSONAL
    # The rest is in .streamlit/config.toml beside app.py. These outrank environment variables.
    settings = {
        "server.address": _LOOPBACK,
        "server.port": _free_port(_LOOPBACK, options.port),
        "server.headless": options.no_browser,
        "server.fileWatcherType": "none",
        "browser.gatherUsageStats": False,
    }
    flags = [f"--{name}={value}" for name, value in settings.items()]
    cli.main(["run", str(DASHBOARD / "app.py"), *flags], prog_name="streamlit")


def _free_port(address: str, wanted: int | None) -> int:
    if wanted is not None and not 0 < wanted < 2**16:
        raise SweatError(f"There is no port {wanted}. Choose one from 1024 to 65535.")
    for port in [wanted] if wanted else _USUAL_PORTS:
        try:
            socket.create_server((address, port)).close()
        except OSError:
            continue
        return port
    raise SweatError(f"Port {port} is in use or not allowed. Choose another with --port.")
