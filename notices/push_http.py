"""One Web Push: encrypted for its device (RFC 8291) and signed by the site (RFC 8292)."""

import json
import time
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlsplit

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid, VapidException

from accounts.models import digest
from notices import public_http
from notices.models import Device, PushKey

TOKEN_SECONDS = 12 * 3600
AUTH_BYTES = 16


@dataclass(frozen=True, kw_only=True)
class Message:
    title: str
    body: str
    url: str
    tag: str
    """It replaces any with the same tag, at the push service and on the screen."""
    lasts: timedelta


def _new_pem() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())


def site_key() -> Vapid:
    row = PushKey.objects.first()
    row = row or PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem()})[0]
    return Vapid.from_pem(row.pem.encode())


def public_key() -> str:
    point = site_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def are_keys(p256dh: str, auth: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(p256dh))
        return len(urlsafe_base64_decode(auth)) == AUTH_BYTES
    except ValueError:
        return False


def _claims(endpoint: str) -> dict[str, object]:
    """`sub` tells the push service who runs the site."""
    service = urlsplit(endpoint)
    host = urlsplit(settings.PUBLIC_URL).hostname or ""
    has_a_name = host.isascii() and "." in host
    return {
        "aud": f"{service.scheme}://{service.netloc}",
        "sub": f"https://{host}" if has_a_name else "mailto:chrome-table@localhost",
        "exp": int(time.time()) + TOKEN_SECONDS,
    }


def can_sign_for(endpoint: str) -> bool:
    try:
        site_key().sign(_claims(endpoint))
    except VapidException:
        return False
    return True


def post(device: Device, message: Message) -> public_http.Answer:
    shown = {name: getattr(message, name) for name in ("title", "body", "url", "tag")}
    content = http_ece.encrypt(
        json.dumps(shown, ensure_ascii=False).encode(),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(device.p256dh),
        auth_secret=urlsafe_base64_decode(device.auth),
    )
    headers = {
        **site_key().sign(_claims(device.endpoint)),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(message.lasts.total_seconds())),
        # The service can read this, and is not to learn who plays with whom.
        "Topic": digest(device.auth + message.tag)[:32],
        "Urgency": "high",
    }
    return public_http.post(device.endpoint, headers, content)
