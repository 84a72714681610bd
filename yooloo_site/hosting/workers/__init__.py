"""A fixed number of threads for all requests, so that a crowd slows the site and never sinks it.

Left to itself under ASGI, Django starts a thread for every request, and visits it once for each
hook of each middleware. Here a request waits its turn, and then runs through Django's WSGI handler
in one stretch.
"""
