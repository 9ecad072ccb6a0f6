"""The made-up service that the forecast example was recorded against.

Run it only to record again:  python3 examples/api-client/server.py
"""

from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

ADDRESS: tuple[str, int] = ("127.0.0.1", 8642)


class Forecasts(BaseHTTPRequestHandler):
    def version_string(self) -> str:
        return "forecasts"

    def do_GET(self) -> None:
        city = parse_qs(urlsplit(self.path).query)["city"][0]
        self.answer(200, f"{city}\n  today     rain, 9 °C\n  tomorrow  sun, 12 °C\n")

    def do_POST(self) -> None:
        form = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.answer(201, f"Subscribed to alerts for {parse_qs(form)['city'][0]}.\n")

    def answer(self, status: int, text: str) -> None:
        if not self.headers.get("Authorization", "").startswith("Bearer "):
            status, text = 401, "A token is needed.\n"
        self.send_response(status)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())


if __name__ == "__main__":
    HTTPServer(ADDRESS, Forecasts).serve_forever()
