"""Handing one message to the mail server, and telling what its refusal means."""

import re
import smtplib
import ssl
from functools import cached_property

import certifi
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address

from notices.outbox import Undelivered

LONGEST_REPLY = 300
TOO_LARGE = 552
# Signing in is needed or has failed (RFC 4954), or the sender's address is not allowed.
_SITES_FAULT = (530, 534, 535, 538, 553)
_NO_RELAY = re.compile(
    r"relay\w* (access )?(denied|not (allowed|permitted)|prohibited)|unable to relay", re.IGNORECASE
)
_ENHANCED_CODE = re.compile(r"[45]\.\d{1,3}\.\d{1,3}")
# The mailbox or its domain is unknown, malformed, gone, closed, full or too small (RFC 3463, 7505).
_MAILBOX_CODES = ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1", "5.2.2", "5.2.3")
_NO_MAILBOX = re.compile(
    r"no such|unknown|not exist|not found|unroute?able|mailbox unavailable|invalid recipient",
    re.IGNORECASE,
)


class Backend(EmailBackend):
    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        """The system's root certificates and certifi's, since Python on macOS finds none."""
        context = ssl.create_default_context()
        context.load_verify_locations(certifi.where())
        return context


class Rejected(Exception):
    """This message will never be taken, though the next may be."""


def send(message: EmailMessage) -> None:
    """Raises `Rejected`, or `Undelivered` if time or the site's owner can mend the fault."""
    if not _is_an_address(message.from_email):
        raise Undelivered("CHROME_TABLE_MAIL_FROM is not an address", all_down=True)
    if not all(map(_is_an_address, message.recipients())):
        raise Rejected("that is not an address that mail can go to")
    try:
        with get_connection() as connection:
            connection.send_messages([message])
    except smtplib.SMTPAuthenticationError as refusal:
        # Its words are left out, since they can repeat what was sent.
        reason = f"the mail server refused the user name or password ({refusal.smtp_code})"
        raise Undelivered(reason, all_down=True) from None
    except smtplib.SMTPRecipientsRefused as refusal:
        code, words = next(iter(refusal.recipients.values()))
        reason = _quote("the recipient", code, words)
        if _is_the_mailboxs_fault(code, _text(words)):
            raise Rejected(reason) from None
        raise Undelivered(reason) from None
    except smtplib.SMTPSenderRefused as refusal:
        if refusal.smtp_code == TOO_LARGE:  # The size is declared along with the sender.
            raise Rejected(_quote("the message", refusal.smtp_code, refusal.smtp_error)) from None
        reason = _quote("the sender", refusal.smtp_code, refusal.smtp_error)
        raise Undelivered(reason, all_down=True) from None
    except smtplib.SMTPDataError as refusal:
        reason = _quote("the message", refusal.smtp_code, refusal.smtp_error)
        if _is_the_messages_fault(refusal.smtp_code, _text(refusal.smtp_error)):
            raise Rejected(reason) from None
        raise Undelivered(reason) from None
    except (OSError, UnicodeError) as fault:
        reason = f"the connection to the mail server failed ({_text(str(fault))})"
        raise Undelivered(reason, all_down=True) from None


def _is_an_address(address: str) -> bool:
    try:
        sanitize_address(address, "utf-8")
    except ValueError:
        return False
    return True


def _is_the_mailboxs_fault(code: int, words: str) -> bool:
    """Many servers refuse the site itself only at the recipient, so in doubt the mail is kept."""
    if code < 500 or _NO_RELAY.search(words) or "sender" in words.lower():
        return False
    if enhanced := _ENHANCED_CODE.match(words):
        return enhanced[0] in _MAILBOX_CODES
    return code in (550, 551) and bool(_NO_MAILBOX.search(words))


def _is_the_messages_fault(code: int, words: str) -> bool:
    return code >= 500 and code not in _SITES_FAULT and not _NO_RELAY.search(words)


def _quote(what: str, code: int, words: bytes | str) -> str:
    return f"the mail server refused {what} ({code} {_text(words)})"


def _text(words: bytes | str) -> str:
    """A server's words, fit to be stored, shown and logged."""
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    if settings.EMAIL_HOST_PASSWORD:
        text = text.replace(settings.EMAIL_HOST_PASSWORD, "…")
    return "".join(letter if letter.isprintable() else " " for letter in text[:LONGEST_REPLY])
