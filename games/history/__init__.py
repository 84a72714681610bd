"""Past matches, profiles, ratings and exports. The table knows nothing of them."""
