"""Proofs signed with the admin token. Nothing is stored, so any replica can check them."""

import hmac
import secrets
import time
from dataclasses import dataclass
from datetime import timedelta


@dataclass(frozen=True)
class Pass:
    """A kind of proof that expires. One kind is never taken for another."""

    purpose: str
    lifetime: timedelta

    def issue(self, token: str) -> str:
        terms = f"{int(time.time() + self.lifetime.total_seconds())}.{secrets.token_hex(8)}"
        return f"{terms}.{_signature(token, self.purpose, terms)}"

    def is_valid(self, token: str, shown: str) -> bool:
        terms, _, signature = shown.rpartition(".")
        is_ours = same(signature, _signature(token, self.purpose, terms))
        return is_ours and int(terms.partition(".")[0]) > time.time()


LINK = Pass("link", timedelta(hours=24))
SESSION = Pass("session", timedelta(days=30))


def csrf_token(token: str, session: str) -> str:
    return _signature(token, "csrf", session)


def cookie_name(token: str) -> str:
    """Browsers share a host's cookies among its ports, where two stores may be served."""
    return f"tieout-{_signature(token, 'cookie', '')[:8]}"


def same(shown: str, expected: str) -> bool:
    return hmac.compare_digest(shown.encode(), expected.encode())


def _signature(token: str, purpose: str, message: str) -> str:
    return hmac.new(token.encode(), f"{purpose}:{message}".encode(), "sha256").hexdigest()[:40]
