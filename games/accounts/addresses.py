"""E-mail addresses, which people type in any case and browsers send in either of two alphabets."""

from email_validator import EmailNotValidError, ValidatedEmail, validate_email

from games.infra.text import normal_line


def address_key(email: str) -> str:
    """What all the ways of writing one address share."""
    parsed = _parsed(email)
    return (parsed.normalized if parsed else normal_line(email)).lower()


def deliverable(email: str) -> str:
    """The address to hand to Django's mail, which takes straße.example for strasse.example."""
    parsed = _parsed(email)
    if parsed and parsed.ascii_email and {"ß", "ς", "\u200c", "\u200d"} & set(parsed.domain):
        return parsed.ascii_email
    return email


def _parsed(email: str) -> ValidatedEmail | None:
    """None for an address that works only on a private network, such as ana@school.local."""
    try:
        return validate_email(normal_line(email), check_deliverability=False)
    except EmailNotValidError:
        return None
