"""A file of routes for each part of the site."""
