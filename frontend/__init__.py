"""The site's pages: Django views, templates, styles and browser modules."""
