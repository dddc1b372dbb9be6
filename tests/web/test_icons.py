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
