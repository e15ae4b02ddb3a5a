"""What the host sets in the admin: the site's name, its pages and who may sign up."""
