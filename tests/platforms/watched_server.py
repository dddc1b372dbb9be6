"""`manors`, with one more script at the top of each page.

WebKit's driver has no console log, and cannot run a script before a page's own.
"""

from starlette.responses import Response

from manors.cli import main
from manors.web import server

SCRIPT = """
let isLeaving = false; // Leaving a page cancels what it is still loading, which WebKit reports as errors.
addEventListener("beforeunload", () => (isLeaving = true));
function note(text) {
  if (!isLeaving) sessionStorage.errors = `${sessionStorage.errors ?? ""}${location.pathname}: ${text}\\n`;
}
addEventListener("error", (event) => note(event.message ?? `cannot load ${event.target.outerHTML}`), true);
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(`blocked ${event.blockedURI}`));
console.error = (...parts) => note(parts.join(" "));
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      if (typeof data !== "string") window.lastFrame = [...new Uint8Array(data)];
    });
  }
};
"""


def watching(app):
    async def watched(scope, receive, send):
        is_page = False

        async def send_with_script(message):
            nonlocal is_page
            if message["type"] == "http.response.start":
                is_page = dict(message["headers"]).get(b"content-type", b"").startswith(b"text/html")
                message["headers"] = [pair for pair in message["headers"] if pair[0] != b"content-length"]
            elif is_page:
                message["body"] = message["body"].replace(
                    b"<head>", b'<head><script src="/watch.js"></script>'
                )
            await send(message)

        if scope.get("path") == "/watch.js":
            await Response(SCRIPT, media_type="text/javascript")(scope, receive, send)
        else:
            await app(scope, receive, send_with_script if scope["type"] == "http" else send)

    return watched


def create_app(*arguments, create=server.create_app):
    app = create(*arguments)
    app.add_middleware(watching)
    return app


if __name__ == "__main__":
    server.create_app = create_app
    main()
