from config.formats.en.formats import *  # noqa: F403

# It occurs nowhere else, so a figure that was meant for a machine can be found by it.
DECIMAL_SEPARATOR = "\N{ARABIC DECIMAL SEPARATOR}"
THOUSAND_SEPARATOR = "\N{NO-BREAK SPACE}"
NUMBER_GROUPING = 3
