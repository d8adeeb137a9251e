"""A real SMTP server on loopback."""

from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.harness.processes import free_port


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.received = []
        #: By address, the answer that it gets in place of being accepted.
        self.refusals = {}
        self._controller = None

    def start(self, **options):
        self._controller = Controller(
            self, "127.0.0.1", self.port, ready_timeout=30, server_hostname="mail.test", **options
        )
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    def to(self, address):
        return [message for message in self.received if message["X-Envelope-To"] == address]

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        message = message_from_bytes(envelope.content, policy=policy.default)
        message["X-Envelope-To"] = ", ".join(envelope.rcpt_tos)
        self.received.append(message)
        return "250 OK"
