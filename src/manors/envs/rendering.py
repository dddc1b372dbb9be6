"""What the environments of both games ask of Gymnasium's `render_mode`."""


def checked_mode(render_mode: str | None, offered: str) -> str | None:
    if render_mode not in (None, offered):
        raise ValueError(f"The render mode must be {offered!r} or None, not {render_mode!r}.")
    return render_mode
