"""A stand-in for a push service, with the browser behind it. It shares no code with the sender."""

import json
import os
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

MOST_BYTES = 4096


def _bytes(text):
    return urlsafe_b64decode(text + "==")


def _text(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


def _derived(secret, salt, info, length):
    return HKDF(SHA256(), length, salt, info).derive(secret)


class Subscription:
    def __init__(self, endpoint):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.fields = {
            "endpoint": endpoint,
            "p256dh": _text(self._public),
            "auth": _text(self._auth),
        }
        self.received, self.replies, self.headers, self.claims = [], [], [], []
        self.site_key = None
        self.answers = threading.Event()
        self.answers.set()

    def decrypted(self, body):
        """RFC 8291, for a message of one record."""
        salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        secret = _derived(shared, self._auth, b"WebPush: info\0" + self._public + sender, 32)
        key = _derived(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derived(secret, salt, b"Content-Encoding: nonce\0", 12)
        return json.loads(
            AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2")
        )

    @property
    def bodies(self):
        return [message["body"] for message in self.received]


def checked_claims(authorization, site_key, origin):
    """RFC 8292."""
    token, key = authorization.removeprefix("vapid t=").split(",k=")
    signed, _, signature = token.rpartition(".")
    halves = (int.from_bytes(half) for half in (_bytes(signature)[:32], _bytes(signature)[32:]))
    _point(_bytes(key)).verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
    header, claims = (json.loads(_bytes(part)) for part in signed.split("."))
    assert (key, header["alg"], claims["aud"]) == (site_key, "ES256", origin)
    assert 0 < claims["exp"] - time.time() < 86_400
    assert claims["sub"].startswith(("mailto:", "https://"))
    return claims


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        one = self.server.subscriptions[self.path]
        one.headers.append(self.headers)
        one.answers.wait()
        one.claims.append(
            checked_claims(self.headers["Authorization"], one.site_key, self.server.origin)
        )
        assert len(body) <= MOST_BYTES
        assert (self.headers["Content-Encoding"], int(self.headers["TTL"]) > 0) == (
            "aes128gcm",
            True,
        )
        status, headers = one.replies.pop(0) if one.replies else (201, {})
        if status == 201:
            one.received.append(one.decrypted(body))
        self.send_response(status)
        for name, value in {**headers, "Content-Length": 0}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


class PushService(ThreadingHTTPServer):
    def subscribe(self, site_key=None):
        path = f"/push/{len(self.subscriptions)}"
        self.subscriptions[path] = Subscription(self.origin + path)
        self.subscriptions[path].site_key = site_key
        return self.subscriptions[path]


@contextmanager
def push_service(authority):
    with PushService(("127.0.0.1", 0), _Handler) as server:
        server.socket = authority.server_context().wrap_socket(server.socket, server_side=True)
        server.subscriptions, server.origin = {}, f"https://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        for one in server.subscriptions.values():
            one.answers.set()
        server.shutdown()
