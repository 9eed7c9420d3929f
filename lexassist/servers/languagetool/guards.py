"""Which requests are answered. Any web page can make a browser send one to a loopback address."""

import re
from email.message import Message

_LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
# Browser add-ons, and desktop programs that are built on a browser. A web page cannot have such an origin.
_PROGRAM_ORIGIN = re.compile(r"(moz-extension|chrome-extension|safari-web-extension|app)://[\w.-]+", re.ASCII)


def refusal(headers: Message) -> str:
    """Why the request is forbidden, or nothing if it is not."""
    hosts = headers.get_all("Host", [])
    if len(hosts) != 1 or not _LOOPBACK_HOST.fullmatch(hosts[0]):  # a page's own name may be pointed at this machine
        return "The Host header must name localhost or 127.0.0.1."
    if origins := headers.get_all("Origin"):
        is_from_page = not all(map(_PROGRAM_ORIGIN.fullmatch, origins))
    else:  # a page's images and links carry no Origin
        referrer, site = headers.get("Referer", "").lower(), headers.get("Sec-Fetch-Site", "none")
        is_from_page = referrer.startswith(("http:", "https:")) or site != "none"
    return "Requests from web pages are refused." if is_from_page else ""
