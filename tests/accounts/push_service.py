"""A push service on loopback, which is also the phone behind it and so can read each push."""

import json
import os
import re
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from accounts.notifications import outbox

PRIVATE_KEY, SECRET = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
POINT = PRIVATE_KEY.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
KEYS = {"p256dh": urlsafe_base64_encode(POINT), "auth": urlsafe_base64_encode(SECRET)}


@dataclass
class Push:
    phone: str
    headers: dict
    sealed: bytes

    @property
    def message(self):
        return json.loads(
            http_ece.decrypt(self.sealed, private_key=PRIVATE_KEY, auth_secret=SECRET)
        )

    def claims_signed_by(self, public_key):
        token, key = re.fullmatch(
            r"vapid t=(\S+), ?k=(\S+)", self.headers["authorization"]
        ).groups()
        assert key == public_key
        signed, _, signature = token.rpartition(".")
        raw = urlsafe_base64_decode(signature)
        signer = ec.EllipticCurvePublicKey.from_encoded_point(
            ec.SECP256R1(), urlsafe_base64_decode(key)
        )
        halves = encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
        signer.verify(halves, signed.encode(), ec.ECDSA(hashes.SHA256()))
        return json.loads(urlsafe_base64_decode(signed.partition(".")[2]))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        sealed = self.rfile.read(int(headers.get("content-length", 0)))
        self.server.received.append(Push(self.path.strip("/"), headers, sealed))
        self.send_response(self.server.status)
        self.send_header("Location", f"{self.server.url}/elsewhere")
        self.send_header("Content-Length", str(len(self.server.reason)))
        if self.server.retry_after:
            self.send_header("Retry-After", self.server.retry_after)
        self.end_headers()
        self.wfile.write(self.server.reason.encode())

    def do_GET(self):
        self.do_POST()

    def log_message(self, *line):
        pass


class PushService(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.status, self.received = f"http://127.0.0.1:{self.server_port}", 201, []
        self.reason = self.retry_after = ""

    def subscribe(self, browser, phone="phone"):
        fields = {"endpoint": f"{self.url}/{phone}", **KEYS}
        response = browser.post("/accounts/push/on/", fields, headers={"Host": "localhost"})
        assert response.status_code == 204
        return browser

    def collect(self):
        outbox.deliver_pushes()
        pushes, self.received = self.received, []
        return pushes
