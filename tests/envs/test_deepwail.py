import random
import statistics
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test

from manors.deepwail import LEAVE, Act, IllegalMove, load_deck
from manors.deepwail.effects import Effect
from manors.envs import DeepwailEnv, DeepwailPairEnv
from tests.deepwail.strategies import SAMPLES, decks, sample_deck

SMALL = SAMPLES / "small.toml"


def legal(info):
    return np.flatnonzero(info["action_mask"]).tolist()


def test_gymnasium_checker():
    check_env(gymnasium.make("manors/Deepwail-v0").unwrapped)
    check_env(gymnasium.make("manors/Deepwail-v0", deck=SMALL, regret=True).unwrapped)


def test_it_takes_gymnasiums_render_mode():
    plain, printed = (gymnasium.make("manors/Deepwail-v0", render_mode=mode) for mode in (None, "ansi"))
    for env in (plain, printed):
        env.reset(seed=1)
    assert plain.unwrapped.render() is None
    assert "Library = 1.00" in printed.render()


def test_pettingzoo_checkers():
    api_test(DeepwailPairEnv(), num_cycles=300)
    seed_test(DeepwailPairEnv)


@given(decks(), st.integers(0, 2**32))
def test_on_any_deck_the_mask_is_the_legal_actions_and_rewards_add_up_to_the_score(deck, seed):
    env, rng = DeepwailEnv(deck), random.Random(seed)
    observation, info = env.reset(seed=seed)
    total, over = 0, False
    while not over:
        assert {env.actions[number] for number in legal(info)} == set(env.game.actions)
        assert (env.action_masks() == info["action_mask"]).all()
        observation, reward, over, _, info = env.step(rng.choice(legal(info)))
        assert observation in env.observation_space
        total += reward
    assert total == env.game.score


def test_features_name_the_observation():
    env = DeepwailEnv()
    env.reset(seed=0)
    seen = dict(zip(env.features, env.step(0)[0], strict=True))
    card = env.game.rules.cards[env.game.history[1].card]
    assert seen[f"in deck: {card.name}"] == pytest.approx(1 - 1 / card.copies)
    assert seen.get(f"current: {card.name}", 1) == 1
    assert seen["round not started"] == 0


def test_a_masked_action_changes_nothing():
    env = DeepwailEnv()
    before, _ = env.reset(seed=0)
    after, reward, over, _, info = env.step(env.actions.index(LEAVE))
    assert (reward, over, info["illegal"]) == (0, False, True)
    assert (after == before).all()


@pytest.mark.parametrize("action", [-1, 999, 0.5, "reveal", None])
def test_what_is_no_action_is_refused(action):
    env = DeepwailEnv()
    env.reset(seed=0)
    with pytest.raises(ValueError, match="whole number from 0"):
        env.step(action)


def test_a_deck_played_by_hand_is_refused_by_card():
    deck = load_deck()
    odd = replace(deck.encounters[0], name="Riddle", effect=Effect(by_hand="Sing."))
    with pytest.raises(ValueError, match="Riddle"):
        DeepwailEnv(replace(deck, encounters=(odd,)))


def test_regret_is_what_a_policy_scores_below_perfect_play():
    env, rng = DeepwailEnv(SMALL, regret=True), random.Random(0)
    totals, regrets = [], []
    for seed in range(400):
        _, info = env.reset(seed=seed)
        regret, over = 0, False
        while not over:
            assert info["regret"].min() == 0
            assert np.flatnonzero(np.isfinite(info["regret"])).tolist() == legal(info)
            action = rng.choice(legal(info))
            regret += info["regret"][action]
            _, _, over, _, info = env.step(action)
        totals.append(env.game.score + regret)
        regrets.append(regret)
    error = 4 * statistics.stdev(totals) / len(totals) ** 0.5
    assert statistics.mean(totals) == pytest.approx(env.coach.expected_score, abs=error)
    assert statistics.mean(regrets) > 2 * error


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_play_whole_games(mode):
    envs = gymnasium.make_vec("manors/Deepwail-v0", 2, mode, {"context": "spawn"} if mode == "async" else {})
    try:
        _, info = envs.reset(seed=0)
        envs.action_space.seed(0)
        games = 0
        for _ in range(100):
            _, _, over, _, info = envs.step([envs.single_action_space.sample(m) for m in info["action_mask"]])
            assert not info["illegal"].any()
            games += over.sum()
        assert games > 4
    finally:
        envs.close()


@given(decks(), st.integers(0, 2**32))
def test_two_players_take_only_their_own_actions_and_share_the_score(deck, seed):
    env, rng = DeepwailPairEnv(deck), random.Random(seed)
    env.reset(seed=seed)
    totals = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        _, reward, over, _, info = env.last()
        totals[agent] += reward
        for action in filter(None, (env.actions[number] for number in legal(info))):
            assert agent == f"player_{env.game.player(action)}"
        env.step(None if over else rng.choice(legal(info)))
    assert list(totals.values()) == [env.game.score] * 2


def test_the_partner_may_use_an_ability_or_pass_before_the_active_player_goes_on():
    env = DeepwailPairEnv(render_mode="ansi")
    env.reset(seed=0)
    passing = env.actions.index(None)
    while not env.last()[4]["action_mask"][passing]:
        env.step(legal(env.last()[4])[0])
    partner = 1 - env.game.active
    assert env.agent_selection == f"player_{partner}"
    assert [env.actions[number] for number in legal(env.last()[4])] == [(Act.ABILITY, partner), None]
    with pytest.raises(IllegalMove, match="mask rules out"):
        env.step(env.actions.index(LEAVE))
    env.step(passing)
    assert env.agent_selection == f"player_{env.game.active}"
    assert passing not in legal(env.last()[4])
    assert "in deck: " in env.render()


def test_only_a_deck_that_uses_a_later_word_has_its_actions_and_features():
    starter, tricks = DeepwailEnv(), DeepwailEnv(sample_deck("tricks"))
    assert (len(starter.actions), len(starter.features)) == (23, 49)
    assert {("peek", 2), ("gain", 3), ("bank", None)} <= set(tricks.actions)
    rng, seen = np.random.default_rng(1), np.zeros(len(tricks.features))
    for seed in range(40):
        (_, info), over = tricks.reset(seed=seed), False
        while not over:
            observation, _, over, _, info = tricks.step(rng.choice(legal(info)))
            assert observation in tricks.observation_space
            seen += observation
    met = {feature for feature, total in zip(tricks.features, seen, strict=True) if total}
    assert {"peeked 2: Wail", "gained", "banked", "shield", "pending: lose"} <= met
