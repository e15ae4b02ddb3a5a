import smtplib
import ssl
from collections.abc import Iterator

from django.conf import settings
from django.core.mail import get_connection, send_mail

from config.doctor.findings import Finding, broken, ok, skipped, warning

IF_SILENT = (
    "Check the host and port in EMAIL_URL: smtps:// is for port 465, and smtp:// for 587 or 25."
    " Many hosting services block port 25."
)
_SENDER = "Set FEWEST_EMAIL_FROM to an address that the mail server may send from."
_ADVICE: dict[type[OSError], str] = {
    smtplib.SMTPAuthenticationError: (
        "Correct the user and password in EMAIL_URL, where @ is written %40 and / is %2F."
    ),
    smtplib.SMTPNotSupportedError: (
        "A password is sent only over TLS. Use the server's port for STARTTLS, or smtps://."
    ),
    smtplib.SMTPSenderRefused: _SENDER,
    smtplib.SMTPDataError: _SENDER,
    smtplib.SMTPRecipientsRefused: (
        "Check that address. If the server will not relay, give EMAIL_URL a user and password."
    ),
    ssl.SSLCertVerificationError: (
        "Use the name on the server's certificate, or name its authority's file in SSL_CERT_FILE."
    ),
}


def check(mail_to: str | None = None) -> Iterator[Finding]:
    if not settings.EMAIL_URL:
        finding = broken if mail_to else skipped
        yield finding("There is no EMAIL_URL.", "Set it to let players reset passwords by mail.")
        return
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    try:
        with get_connection() as connection:
            if mail_to:
                text = "`fewest doctor` sent this, so the site can send mail."
                send_mail(
                    "A test of your site's mail", text, None, [mail_to], connection=connection
                )
    except OSError as error:
        yield broken(
            f"Mail cannot go through {server}: {error}", _ADVICE.get(type(error), IF_SILENT)
        )
        return
    if mail_to:
        yield ok(f"{server} took a mail for {mail_to}. See that it arrives, and not as spam.")
    else:
        yield ok(f"{server} lets the site in. `--mail-to ADDRESS` sends a test.")
    if settings.DEFAULT_FROM_EMAIL.endswith("@localhost"):
        yield warning(f"Mail comes from {settings.DEFAULT_FROM_EMAIL}, which few accept.", _SENDER)
