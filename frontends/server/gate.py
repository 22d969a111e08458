"""Who is asking: passwords and tokens, with their throttles."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from klondike.core.errors import BadInput
from klondike.core.names import name_key
from klondike.frontends.server.limits import PASSWORD_LENGTHS, RateLimits, Refusal
from klondike.frontends.server.requests import address_of
from klondike.store.database import Database
from klondike.store.rankings import accounts
from klondike.store.rankings.accounts import Account

_HASHER = PasswordHasher()


def hash_password(password: str) -> str:
    return _HASHER.hash(_typed(password))


def not_signed_in(cause: str) -> Refusal:
    return Refusal(401, cause, {"WWW-Authenticate": "Bearer"})


def bearer_token(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise not_signed_in("Sign in, and send the token as `Authorization: Bearer TOKEN`.")
    return token.strip()


class Gate:
    def __init__(self, database: Database, limits: RateLimits) -> None:
        self._database, self._limits = database, limits
        # Each hash takes 64 MB, so a rush of sign-ins waits here and leaves the rest alone.
        self._hashing = ThreadPoolExecutor(2)

    async def token_holder(self, request: Request) -> Account:
        token = bearer_token(request)
        account = await run_in_threadpool(accounts.token_holder, self._database, token)
        if account is None:
            raise not_signed_in("The token is unknown, expired or revoked: sign in again.")
        return account

    async def password_holder(self, request: Request, name: str, password: str) -> Account:
        address, key = address_of(request), name_key(name)
        self._limits.password_work.take(address)
        # Counted before the slow check, so that guesses sent all at once are counted too.
        self._limits.guesses.take((key, address))
        self._limits.guesses_from_anywhere.take(key)
        account = await run_in_threadpool(accounts.account_named, self._database, name)
        if account is None or not await self._matches(account.password_hash, password):
            raise not_signed_in("The name or the password is wrong.")
        self._limits.guesses.give_back((key, address))
        self._limits.guesses_from_anywhere.give_back(key)
        return account

    async def hash_new_password(self, request: Request, password: str) -> str:
        if len(password) not in PASSWORD_LENGTHS:
            raise BadInput(
                f"A password has {PASSWORD_LENGTHS[0]} to {PASSWORD_LENGTHS[-1]} characters."
            )
        self._limits.password_work.take(address_of(request))
        return await asyncio.wrap_future(self._hashing.submit(hash_password, password))

    async def _matches(self, password_hash: str, password: str) -> bool:
        check = self._hashing.submit(_HASHER.verify, password_hash, _typed(password))
        try:
            return await asyncio.wrap_future(check)
        except VerificationError:
            return False


def _typed(password: str) -> str:
    """Keyboards differ in how they compose the same accented letter."""
    return unicodedata.normalize("NFKC", password)
