"""The imprint, the privacy notice and the code of conduct, as visitors see them."""
