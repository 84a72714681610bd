"""Middleware that puts witness.js first in every page.

WebKit's driver can neither run a script before a page's own nor read the console, so an error
while the page loads would go unseen.
"""

from pathlib import Path

from django.http import HttpResponse
from django.utils.deprecation import MiddlewareMixin

SCRIPTS = {
    "/witness.js": Path(__file__).with_suffix(".js").read_text(),
    # For testing the witness: what a driver's own script throws never reaches the page.
    "/throws.js": "throw new Error('thrown')",
    "/rejects.js": "Promise.reject(new Error('rejected'))",
    "/unreadable.js": "(]",
}


class WitnessMiddleware(MiddlewareMixin):
    def process_request(self, request):
        if request.path in SCRIPTS:
            return HttpResponse(SCRIPTS[request.path], content_type="text/javascript")
        return None

    def process_response(self, request, response):
        if response.get("Content-Type", "").startswith("text/html") and not response.streaming:
            tag = b'<script src="/witness.js"></script>'
            response.content = response.content.replace(b"<head>", b"<head>" + tag, 1)
        return response
