import pytest

from manors.envs import DeepwailEnv, DeepwailPairEnv, ShakyEnv, ShakyRaceEnv

USES = {
    DeepwailEnv: {"step": [0], "render": [], "action_masks": []},
    DeepwailPairEnv: {"step": [0], "render": [], "observe": ["player_0"], "last": [], "agent_iter": []},
    ShakyEnv: {"step": [(0, 0, 0)], "render": []},
    ShakyRaceEnv: {"step": [{"player_0": (0, 0, 0), "player_1": (0, 0, 0)}], "render": []},
}


@pytest.mark.parametrize("kind", USES)
def test_an_environment_that_is_used_before_reset_says_so(kind):
    env = kind(render_mode=kind.metadata["render_modes"][0])
    for method, arguments in USES[kind].items():
        with pytest.raises(RuntimeError, match=r"call reset\(\) first"):
            getattr(env, method)(*arguments)
