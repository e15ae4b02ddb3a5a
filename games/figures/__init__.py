"""The staff's page of figures about how the site is used."""
