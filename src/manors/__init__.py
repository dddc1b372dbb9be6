"""Two tabletop games for the screen.

The public library is what `manors.deepwail`, `manors.shaky` and `manors.envs` list in `__all__`.
Every other module is private, and may change in any release.
"""

__version__ = "0.2.0"
