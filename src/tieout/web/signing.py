"""Proofs signed with the admin token. Nothing is stored, so any replica can check them."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass
from datetime import timedelta

from itsdangerous import Signer, TimestampSigner

# A replica whose clock is a little behind would otherwise refuse a proof as from the future.
_CLOCK_SKEW = 300


class _BackdatingSigner(TimestampSigner):
    def get_timestamp(self) -> int:
        return super().get_timestamp() - _CLOCK_SKEW


@dataclass(frozen=True)
class Proof:
    """A kind of proof that expires. One kind is never taken for another."""

    purpose: str
    lifetime: timedelta

    def issue(self, token: str) -> str:
        signer = _BackdatingSigner(token, self.purpose, digest_method=hashlib.sha256)
        return signer.sign(secrets.token_hex(8)).decode()

    def is_valid(self, token: str, shown: str) -> bool:
        signer = TimestampSigner(token, self.purpose, digest_method=hashlib.sha256)
        return signer.validate(shown, int(self.lifetime.total_seconds()) + _CLOCK_SKEW)


LINK = Proof("link", timedelta(hours=24))
SESSION = Proof("session", timedelta(days=30))


def csrf_token(token: str, session: str) -> str:
    return Signer(token, "csrf", digest_method=hashlib.sha256).get_signature(session).decode()


def cookie_name(token: str) -> str:
    """Browsers share a host's cookies among its ports, where two stores may be served."""
    signature = Signer(token, "cookie", digest_method=hashlib.sha256).get_signature("")
    return f"tieout-{signature.decode()[:8]}"


def same(shown: str, expected: str) -> bool:
    return hmac.compare_digest(shown.encode(), expected.encode())
