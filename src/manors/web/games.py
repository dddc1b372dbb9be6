"""The games that the site shows, in the home page's order."""

from manors.web.deepwail.site import DEEPWAIL
from manors.web.shaky.site import SHAKY

GAMES = (SHAKY, DEEPWAIL)
