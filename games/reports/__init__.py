"""Reports of names and of table talk, and what the site's owner decides about them."""
