"""uvicorn's HTTP protocol, with deadlines for clients that stall. It has none of its own."""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

PATIENCE_SECONDS = 20.0
_SLOWEST_BYTES_PER_SECOND = 500


class ImpatientProtocol(H11Protocol):
    """Closes slow connections. Each byte extends the deadline a little, so a trickle times out."""

    _request_timer: asyncio.TimerHandle | None = None
    _reply_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_request(PATIENCE_SECONDS)

    def data_received(self, data: bytes) -> None:
        timer = self._request_timer
        left = timer.when() - self.loop.time() if timer else PATIENCE_SECONDS
        self._await_request(None)
        super().data_received(data)
        if self.conn.their_state in (h11.IDLE, h11.SEND_BODY):
            self._await_request(min(PATIENCE_SECONDS, left + len(data) / _SLOWEST_BYTES_PER_SECOND))

    def pause_writing(self) -> None:
        super().pause_writing()
        self._await_reading(self.transport.get_write_buffer_size())

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._reply_timer:
            self._reply_timer.cancel()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._await_request(None)
        if self._reply_timer:
            self._reply_timer.cancel()

    def _await_request(self, seconds: float | None) -> None:
        if self._request_timer:
            self._request_timer.cancel()
        self._request_timer = None
        if seconds is not None:
            self._request_timer = self.loop.call_later(seconds, self._request_overdue)

    def _request_overdue(self) -> None:
        unread = self.cycle and not self.cycle.response_complete
        if unread and (self.flow.read_paused or self.cycle.waiting_for_100_continue):
            self._await_request(PATIENCE_SECONDS)  # The client is waiting for us.
        else:
            self.transport.abort()

    def _await_reading(self, unsent: int) -> None:
        self._reply_timer = self.loop.call_later(PATIENCE_SECONDS, self._reply_overdue, unsent)

    def _reply_overdue(self, unsent_before: int) -> None:
        if (unsent := self.transport.get_write_buffer_size()) < unsent_before:
            self._await_reading(unsent)
        else:
            self.transport.abort()
