"""What a browser says of itself, cut down to the two names that its owner knows it by."""

import re

from games.devices.models import NAME_LENGTH

_LONGEST_HEADER = 400
_EDITION = re.compile(r"\b(?:Mobile|iOS|UI/WKWebView|WebView|Other)\b|Headless")
_SYSTEMS = {"Mac OS X": "macOS", "Chrome OS": "ChromeOS", "Other": ""}


def browser_and_system(user_agent: str) -> tuple[str, str]:
    """Such as "Safari" and "iOS". Either is empty if it is not known."""
    import ua_parser  # It is slow to load, and many processes never need it.

    header = "".join(filter(str.isprintable, user_agent[:_LONGEST_HEADER]))
    browser, system = ua_parser.parse_user_agent(header), ua_parser.parse_os(header)
    return (
        " ".join(_EDITION.sub("", browser.family).split())[:NAME_LENGTH] if browser else "",
        _SYSTEMS.get(system.family, system.family)[:NAME_LENGTH] if system else "",
    )
