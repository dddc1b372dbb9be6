// Written by scripts/client_types.py from manors.adapters.deepwail.coaching.advice, manors.adapters.deepwail.coaching.review, manors.adapters.deepwail.outline. Do not edit.

/**
 * @typedef {object} AdviceJson
 * @property {boolean} exact
 * @property {number} expected
 * @property {number | null} risk
 * @property {string} why
 * @property {OptionJson[]} options
 * @property {number | null} target
 * @property {boolean} in_chances
 * @property {number} costly_loss
 * @property {number} [chances_progress]
 */

/**
 * @typedef {object} ChancesJson
 * @property {boolean} exact
 * @property {[number, number][]} totals
 * @property {import("./types.js").RankJson[]} ranks
 */

/** @typedef {"revealed" | "repeated" | "used" | "terrified" | "calmed" | "exhausted" | "unexhausted" | "shuffled back" | "hurried" | "peeked" | "shuffled" | "sheltered" | "declined" | "skipped" | "left" | "escaped" | "lost" | "uncovered" | "set aside" | "fetched" | "adjusted" | "unmet" | "discarded" | "gained" | "banked" | "shielded" | "shield spent"} Happened */

/**
 * @typedef {object} OptionJson
 * @property {import("./types.js").ActionJson} action
 * @property {string} label
 * @property {number} worth
 * @property {number} loss
 * @property {boolean} best
 * @property {boolean} costly
 */

/**
 * @typedef {object} Outline
 * @property {import("./types.js").Faces} deck
 * @property {number[]} characters
 * @property {RoundOutline[]} rounds
 * @property {number} total
 * @property {boolean} has_review
 */

/**
 * @typedef {object} ReviewJson
 * @property {boolean} exact
 * @property {number} score
 * @property {number | null} target
 * @property {number} outcome
 * @property {string | null} rank
 * @property {string} picture
 * @property {number} expectation
 * @property {number} luck
 * @property {number} mistakes
 * @property {import("./types.js").Faces} deck
 * @property {Step[]} steps
 * @property {import("./types.js").Board} last_board
 */

/**
 * @typedef {object} RoundOutline
 * @property {number[]} cards
 * @property {Happened} ending
 * @property {number} score
 */

/**
 * @typedef {object} Step
 * @property {number} move
 * @property {number} round
 * @property {string | null} player
 * @property {import("./types.js").Board} board
 * @property {AdviceJson} advice
 * @property {number} chosen
 * @property {number | null} better
 * @property {boolean} forced
 * @property {number | null} drawn
 * @property {string[]} story
 * @property {number} mistake
 * @property {number} luck
 * @property {number} expected
 */

export {};
