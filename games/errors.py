"""Why a request was refused. The API and the pages each present these in their own way."""

from solvers.language import gettext as _


class RefusedError(Exception):
    status = 400
    code = "bad_input"

    def __init__(self, message: object, code: str | None = None) -> None:
        self.message = str(message)
        super().__init__(self.message)
        self.code = code or self.code


class BadInputError(RefusedError):
    pass


class UnknownCallerError(RefusedError):
    status = 401
    code = "unknown_caller"


class NotAllowedError(RefusedError):
    status = 403
    code = "not_allowed"


class NotFoundError(RefusedError):
    status = 404
    code = "not_found"


class ConflictError(RefusedError):
    status = 409
    code = "wrong_moment"


class ChangedError(ConflictError):
    """What a button acted on is no longer as its page showed it."""

    code = "changed"


class TooLargeError(RefusedError):
    status = 413
    code = "too_large"


class TooManyError(RefusedError):
    status = 429
    code = "rate_limited"

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class StorageAwayError(RefusedError):
    status = 503
    code = "storage_away"

    def __init__(self) -> None:
        super().__init__(_("The database is away. Try again in a moment."))
