"""The server: REST, MCP and the portal's pages, behind one check of who is asking."""

from limbica.surfaces.http.application import build_application

__all__ = ["build_application"]
