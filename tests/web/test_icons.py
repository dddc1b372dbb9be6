import io
from urllib.parse import urljoin

from PIL import Image

MANIFEST = "/static/app/manifest.webmanifest"


def picture(client, path):
    answer = client.get(path)
    assert answer.headers["content-type"].startswith("image/")
    return Image.open(io.BytesIO(answer.content))


def test_the_manifest_opens_the_whole_site_full_screen_and_its_icons_are_as_it_says(client):
    answer = client.get(MANIFEST)
    assert answer.headers["content-type"].startswith("application/manifest+json")
    manifest = answer.json()
    assert (manifest["display"], manifest["start_url"], manifest["scope"]) == ("fullscreen", "/", "/")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        width, height = picture(client, urljoin(MANIFEST, icon["src"])).size
        assert f"{width}x{height}" == icon["sizes"]


def test_pages_link_to_the_manifest_and_may_load_it(client):
    home = client.get("/")
    assert f'<link rel="manifest" href="{MANIFEST}">' in home.text
    assert "manifest-src 'self'" in home.headers["content-security-policy"]


def test_the_icons_that_browsers_ask_for_by_themselves_are_there(client):
    assert picture(client, "/favicon.ico").format == "ICO"
    assert picture(client, "/apple-touch-icon.png").mode == "RGB"  # iOS would paint a clear corner black.
