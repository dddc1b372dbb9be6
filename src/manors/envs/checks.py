"""What every environment checks of its caller."""


def checked_mode(render_mode: str | None, offered: str) -> str | None:
    if render_mode not in (None, offered):
        raise ValueError(f"The render mode must be {offered!r} or None, not {render_mode!r}.")
    return render_mode


def require_reset(env: object, episode_attribute: str) -> None:
    if not hasattr(env, episode_attribute):
        raise RuntimeError("No episode has begun: call reset() first.")
