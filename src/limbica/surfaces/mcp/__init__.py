"""The Model Context Protocol, on the official SDK."""

from limbica.surfaces.mcp.server import build_server
from limbica.surfaces.mcp.stdio import serve_stdio

__all__ = ["build_server", "serve_stdio"]
