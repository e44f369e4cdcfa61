"""The image's health check: succeeds if the server in this container, and its database, answer."""

import http.client
import os
import ssl
import sys

port = int(os.environ["STARKEEPER_HTTP_PORT"])
if os.environ.get("STARKEEPER_TLS_CERT"):
    # The certificate is for the public name, and nothing secret is sent.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    connection: http.client.HTTPConnection = http.client.HTTPSConnection("127.0.0.1", port, timeout=8, context=context)
else:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=8)
try:
    connection.request("GET", "/readyz")
    status = connection.getresponse().status
except OSError as error:
    sys.exit(f"The server does not answer on port {port}: {error}")
sys.exit(0 if status == 200 else f"/readyz answered {status}")
