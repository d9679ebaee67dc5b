"""Bound the total of a shared server's uploads, which sit whole in memory."""

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import runtime

from sweat_core.workspace.hosting import host_limits

_NO_ROOM = "This server holds all the uploads that it has room for. Try again in a few minutes."


def upload_budget(app: ASGIApp) -> ASGIApp:
    arriving = 0

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal arriving
        if not (allowed := host_limits()) or scope.get("method") != "PUT":
            return await app(scope, receive, send)
        unknown = allowed.upload_megabytes * 2**20
        size = int(HTTPConnection(scope).headers.get("content-length", unknown))
        if _held() + arriving + size > allowed.held_upload_bytes:
            return await PlainTextResponse(_NO_ROOM, status_code=507)(scope, receive, send)
        arriving += size
        try:
            return await app(scope, receive, send)
        finally:
            arriving -= size

    return serve


def _held() -> int:
    families = runtime.get_instance().uploaded_file_mgr.get_stats()
    return sum(getattr(stat, "byte_length", 0) for stats in families.values() for stat in stats)
