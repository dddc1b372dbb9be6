import math
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

from manors.envs import ShakyEnv, ShakyRaceEnv
from manors.shaky import ROOMS, TICKS_PER_SECOND, Kind, Sight, load_manor, make_bot, plan, room_at

STILL = np.zeros(3, np.float32)


def sight_from(observation, kinds, tick):
    """The documented layout holds all that a player sees."""
    objects, rest = observation[:-10].reshape(-1, 6).astype(float), observation[-10:].tolist()
    poses = np.column_stack([objects[:, :2] * plan.PITCH, np.arctan2(objects[:, 5], objects[:, 4])])
    wanted = tuple(kind for kind, count in zip(Kind, rest[4:], strict=True) for _ in range(int(count)))
    return Sight(
        tick, kinds, poses, tuple(rest[:2]), room_at(rest[2] * plan.PITCH, rest[3] * plan.PITCH), wanted
    )


@pytest.mark.parametrize("game", ["1", "2", "variation"])
def test_gymnasium_checker(game):
    check_env(gymnasium.make("manors/ShakyManor-v0", game=game, render_mode="rgb_array").unwrapped)


def test_pettingzoo_checkers():
    parallel_api_test(ShakyRaceEnv(players=3, game="2", round_limit=2), num_cycles=100)
    parallel_seed_test(lambda: ShakyRaceEnv(round_limit=2))


@pytest.mark.parametrize("game", ["1", "2"])
def test_a_bot_wins_from_the_observations_alone(game):
    env, bot = gymnasium.make("manors/ShakyManor-v0", game=game), make_bot("normal", random.Random(0))
    observation, info = env.reset(seed=1)
    faults, total, terminated, truncated, tick = info["faults"], 0, False, False, 0
    while not (terminated or truncated):
        action = bot.race(sight_from(observation, env.unwrapped.kinds, tick))
        observation, reward, terminated, truncated, info = env.step(action[:3])
        total, tick = total + reward, tick + 1
        assert tick % 10 or observation in env.observation_space
    assert (terminated, truncated, info["faults"], total) == (True, False, 0, faults + 10)
    assert sight_from(observation, env.unwrapped.kinds, tick).complete
    with pytest.raises(RuntimeError, match="reset"):
        env.step(STILL)


def test_velocities_are_in_rooms_a_second():
    env = ShakyEnv()
    env.reset(seed=0)
    *_, before, after = (env.step((1, 1, 1))[0][:-10].reshape(-1, 6) for _ in range(12))
    assert abs(after[:, 2:4]).max() > 0.5
    assert after[:, 2:4] == pytest.approx((after - before)[:, :2] * TICKS_PER_SECOND, abs=1e-4)


def test_an_episode_is_truncated_at_the_round_limit():
    env = ShakyEnv(round_limit=1)
    env.reset(seed=0)
    assert [env.step(STILL)[3] for _ in range(30)] == [False] * 29 + [True]


def test_the_first_to_finish_ends_the_race_for_all():
    env, bot = ShakyRaceEnv(), make_bot("normal", random.Random(0))
    observations, _ = env.reset(seed=1)
    assert (observations["player_0"][-8:] == observations["player_1"][-8:]).all(), "One card for both."
    tick = 0
    while env.agents:
        action = bot.race(sight_from(observations["player_1"], env.kinds, tick))
        observations, rewards, ended, _, infos = env.step({"player_0": STILL, "player_1": action[:3]})
        tick += 1
    assert ended == {"player_0": True, "player_1": True}
    assert [info["won"] for info in infos.values()] == [False, True]
    assert rewards["player_1"] > 10 > rewards["player_0"]


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_agree_with_a_single_one(mode):
    options = {"context": "spawn"} if mode == "async" else {}
    envs = gymnasium.make_vec("manors/ShakyManor-v0", 2, mode, options, round_limit=1)
    alone = ShakyEnv(round_limit=1)
    try:
        envs.reset(seed=[4, 5])
        alone.reset(seed=5)
        for _ in range(30):
            observations, _, _, truncated, _ = envs.step(np.ones((2, 3), np.float32))
            assert (observations[1] == alone.step(np.ones(3))[0]).all()
        assert truncated.all()
        assert not envs.step(np.ones((2, 3), np.float32))[3].any()
    finally:
        envs.close()


def test_the_picture_shows_the_objects_where_they_are_and_lights_the_room():
    env = ShakyEnv(render_mode="rgb_array")
    sight = sight_from(env.reset(seed=2)[0], env.kinds, 0)
    picture = env.render()
    for kind, (x, y, _) in zip(sight.kinds, sight.poses, strict=True):
        assert (picture[int(2 * y), int(2 * x)].tobytes().hex() == "ffd23c") == (kind is Kind.CHEST)
    shown = {pixel.tobytes().hex() for pixel in picture[::8, ::8].reshape(-1, 3)}
    assert [room.number for room in ROOMS if room.colour[1:] in shown] == [sight.room]
    race = ShakyRaceEnv(players=3, render_mode="rgb_array")
    race.reset(seed=0)
    assert race.render().shape == (3 * len(picture), *picture.shape[1:])


@pytest.mark.parametrize("action", [(math.nan, 0, 0), (0, 0), "abc", None, np.zeros((3, 3))])
def test_a_malformed_action_is_refused(action):
    env = ShakyEnv()
    env.reset(seed=0)
    with pytest.raises(ValueError, match="three finite numbers"):
        env.step(action)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "3"}, "no game '3'"),
        ({"players": 9}, "1 to 8 players"),
        ({"round_limit": math.nan}, "round limit"),
        ({"render_mode": "human"}, "render mode"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        ShakyRaceEnv(**options)


@pytest.mark.parametrize("manor", ["cottage", load_manor("maze")])
def test_another_manor_has_spaces_and_a_picture_of_its_own_size(manor):
    env = gymnasium.make("manors/ShakyManor-v0", game="2", manor=manor, frame_skip=3, render_mode="rgb_array")
    check_env(env.unwrapped)
    manor = env.unwrapped.manor
    assert env.observation_space.high[:2] * plan.PITCH == pytest.approx((manor.width, manor.height))
    assert (env.unwrapped.render().shape[1], env.metadata["render_fps"]) == (2 * manor.width, 10)
    for seed in range(4):
        observation, _ = env.reset(seed=seed)
        assert any(observation[-8:-6] * plan.PITCH == pytest.approx(room.centre) for room in manor.rooms)
        assert all(env.step((1, 1, 1))[0] in env.observation_space for _ in range(15))


def test_a_step_with_frame_skip_is_so_many_plain_steps_and_stops_where_the_race_ends():
    plain, skipping = ShakyEnv(manor="cottage"), ShakyEnv(manor="cottage", frame_skip=4)
    bot = make_bot("normal", random.Random(0))
    plain.reset(seed=1)
    observation, won, tick = skipping.reset(seed=1)[0], False, 0
    while not won:
        sight = sight_from(observation, plain.kinds, tick)
        room = plain.manor.room_at(*observation[-8:-6] * plan.PITCH)
        action = bot.race(Sight(*sight[:4], room, sight.wanted, plain.manor))[:3]
        observation, reward, won, *_ = skipping.step(action)
        steps = [plain.step(action)]
        while len(steps) < 4 and not steps[-1][2]:
            steps.append(plain.step(action))
        assert (observation == steps[-1][0]).all()
        assert (reward, won) == (sum(step[1] for step in steps), steps[-1][2])
        tick += 1


def test_a_race_with_frame_skip_ends_at_the_round_limit():
    env = ShakyRaceEnv(round_limit=1, manor="tower", frame_skip=8)
    env.reset(seed=0)
    assert [env.step(dict.fromkeys(env.agents, STILL))[3]["player_0"] for _ in range(4)] == [False] * 3 + [
        True
    ]


@pytest.mark.parametrize("frame_skip", [0, -1, 1.5, "2"])
def test_a_frame_skip_is_a_whole_number_of_ticks(frame_skip):
    with pytest.raises(ValueError, match="frame skip"):
        ShakyEnv(frame_skip=frame_skip)
