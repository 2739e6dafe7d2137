"""A Trino as a platform team runs it: with TLS, passwords, tokens, and users who see masked or filtered rows."""

import base64
import hashlib
import hmac
import json
import os
import secrets
import subprocess
from pathlib import Path

from ports import free_port
from trino_server import TrinoServer

PASSWORD = "correct-horse-7f3a91"
STORE_PASSWORD = "store-battery-7f3a91"
EVERYTHING = ["SELECT", "INSERT", "UPDATE", "DELETE", "OWNERSHIP"]


def only(user, **rule):
    return {"user": user, "table": "people", "privileges": EVERYTHING, **rule}


RULES = {
    "tables": [
        only("masked", columns=[{"name": "email", "mask": "CAST(NULL AS varchar)"}]),
        only("hashed", columns=[{"name": "email", "mask": "to_hex(md5(to_utf8(email)))"}]),
        only("swapped", columns=[{"name": "email", "mask": "country"}]),
        only("filtered", filter="email LIKE 'a%'"),
        only("partitioned", filter="country = 'FR'"),
        only("blind", filter="false"),
        only("denied", privileges=[]),
        {"privileges": EVERYTHING},
    ]
}


class TrinoCluster(TrinoServer):
    def __init__(self, folder, lake):
        self.secure_port = free_port()
        self.keys = folder / "keys.p12"
        subprocess.run(
            [
                Path(os.environ["TRINO_JAVA_HOME"], "bin/keytool"),
                *["-genkeypair", "-keyalg", "RSA", "-dname", "CN=trino", "-ext", "san=ip:127.0.0.1"],
                *["-keystore", self.keys, "-storepass", STORE_PASSWORD],
            ],
            check=True,
            capture_output=True,
        )
        self._signing_key = secrets.token_bytes(32)
        (folder / "signing.key").write_bytes(base64.b64encode(self._signing_key))
        salt = secrets.token_bytes(16)
        digest = hashlib.pbkdf2_hmac("sha1", PASSWORD.encode(), salt, 1000)
        (folder / "passwords").write_text(f"cadastre:1000:{salt.hex()}:{digest.hex()}\n")
        (folder / "rules.json").write_text(json.dumps(RULES))
        super().__init__(
            folder,
            lake,
            plugins=["password-authenticators"],
            files={
                "password-authenticator": {
                    "password-authenticator.name": "file",
                    "file.password-file": folder / "passwords",
                },
                "access-control": {"access-control.name": "file", "security.config-file": folder / "rules.json"},
            },
            config={
                "http-server.https.enabled": "true",
                "http-server.https.port": self.secure_port,
                "http-server.https.keystore.path": self.keys,
                "http-server.https.keystore.key": STORE_PASSWORD,
                "http-server.authentication.type": "PASSWORD,JWT",
                "http-server.authentication.jwt.key-file": folder / "signing.key",
                "http-server.authentication.allow-insecure-over-http": "true",
                "internal-communication.shared-secret": secrets.token_hex(32),
            },
        )

    def token(self, user):
        signed = b".".join(encode(json.dumps(part).encode()) for part in [{"alg": "HS256"}, {"sub": user}])
        return (signed + b"." + encode(hmac.digest(self._signing_key, signed, "sha256"))).decode()


def encode(content):
    return base64.urlsafe_b64encode(content).rstrip(b"=")
