"""The site's pages: Django views, templates, styles and browser modules."""

import fewest_compat

fewest_compat.install()
