"""Bring every catalogue up to date with the source, compile it, and list what is wrong with it."""

import os
import sys

import django

from catalogues.checking import faults
from catalogues.extracting import DOMAINS, messages_in_source
from catalogues.files import locales, read_catalogue, write_catalogue


def main() -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    found = []
    for domain in DOMAINS:
        source = messages_in_source(domain)
        for locale in locales():
            catalogue = read_catalogue(locale, domain)
            catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
            write_catalogue(locale, domain, catalogue)
            found += [f"{locale}/{domain}.po: {fault}" for fault in faults(source, catalogue)]
    print("\n".join(found) or "Every catalogue is complete.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
