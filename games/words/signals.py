from django.dispatch import Signal

site_name_wanted = Signal()
"""Return what the host calls the site."""
