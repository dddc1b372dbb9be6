// Written by scripts/client_types.py from manors.adapters.deepwail.board, manors.adapters.deepwail.records, manors.adapters.deepwail.view, manors.deepwail.faces, manors.deepwail.look. Do not edit.

/**
 * @typedef {object} ActionJson
 * @property {string} kind
 * @property {number | null} target
 */

/**
 * @typedef {object} Board
 * @property {number} round
 * @property {number[]} scores
 * @property {Happened | null} ending
 * @property {number} leaving
 * @property {number[]} deck
 * @property {number | null} peeked
 * @property {number[]} known
 * @property {number[]} discards
 * @property {number} banked
 * @property {boolean} shielded
 * @property {boolean} hurried
 * @property {(number | null)[]} locations
 * @property {number[]} encounters
 * @property {number} reveals
 * @property {number | null} revealed
 * @property {CharacterJson[]} characters
 */

/**
 * @typedef {object} CharacterJson
 * @property {number} card
 * @property {boolean} terrified
 * @property {boolean} exhausted
 */

/**
 * @typedef {object} ChoosingView
 * @property {"choosing" | "playing" | "over"} phase
 * @property {number} state
 * @property {Faces} deck
 * @property {(string | null)[]} chosen
 * @property {number[]} controls
 * @property {boolean} advised
 * @property {string | null} no_coach
 * @property {string | null} unranked
 * @property {GoalJson | null} goal
 * @property {boolean} goal_is_open
 * @property {Partner[] | null} partners
 * @property {string} question
 * @property {OfferJson[]} offers
 * @property {Line[]} log
 */

/**
 * @typedef {object} EffectSymbol
 * @property {string} picture
 * @property {number | null} amount
 */

/**
 * @typedef {object} Face
 * @property {string} kind
 * @property {string} name
 * @property {string} title
 * @property {number} copies
 * @property {number | null} ep
 * @property {number} bonus
 * @property {string} bonus_text
 * @property {"calm" | "terrified" | null} side
 * @property {string} effect
 * @property {EffectSymbol[][]} symbols
 * @property {Meaning[]} meanings
 * @property {string} text
 * @property {string} picture
 * @property {string} back
 * @property {Palette} palette
 */

/**
 * @typedef {object} Faces
 * @property {string} name
 * @property {string} title
 * @property {Face} entrance
 * @property {Face[]} cards
 * @property {Face[][]} characters
 * @property {string[]} by_hand
 */

/**
 * @typedef {object} GameView
 * @property {"choosing" | "playing" | "over"} phase
 * @property {number} state
 * @property {Faces} deck
 * @property {(string | null)[]} chosen
 * @property {number[]} controls
 * @property {boolean} advised
 * @property {string | null} no_coach
 * @property {string | null} unranked
 * @property {GoalJson | null} goal
 * @property {boolean} goal_is_open
 * @property {Partner[] | null} partners
 * @property {string} question
 * @property {OfferJson[]} offers
 * @property {Line[]} log
 * @property {Board} board
 * @property {number} active
 * @property {boolean} by_hand
 * @property {boolean} retrying
 * @property {OfferJson | null} take_back
 * @property {LessonJson | null} lesson
 * @property {ResultJson | null} result
 */

/**
 * @typedef {object} GoalJson
 * @property {"record" | "rank" | "total"} kind
 * @property {number} target
 */

/** @typedef {"revealed" | "repeated" | "used" | "terrified" | "calmed" | "exhausted" | "unexhausted" | "shuffled back" | "hurried" | "peeked" | "shuffled" | "sheltered" | "declined" | "skipped" | "left" | "escaped" | "lost" | "uncovered" | "set aside" | "fetched" | "adjusted" | "unmet" | "discarded" | "gained" | "banked" | "shielded" | "shield spent"} Happened */

/**
 * @typedef {object} Illustration
 * @property {string | null} picture
 * @property {string[]} symbols
 * @property {number | null} points
 */

/**
 * @typedef {object} LessonJson
 * @property {string} text
 * @property {string} about
 */

/**
 * @typedef {object} Line
 * @property {number} move
 * @property {number} round
 * @property {Happened} kind
 * @property {string} text
 */

/**
 * @typedef {object} Meaning
 * @property {string} symbol
 * @property {string} name
 * @property {string} text
 */

/**
 * @typedef {object} MoveJson
 * @property {string} type
 * @property {number} state
 * @property {ActionJson} [action]
 * @property {number} [card]
 */

/**
 * @typedef {object} OfferJson
 * @property {string | null} picture
 * @property {string[]} symbols
 * @property {number | null} points
 * @property {number} seat
 * @property {MoveJson} move
 * @property {string} label
 * @property {string} detail
 */

/**
 * @typedef {object} Palette
 * @property {string} band
 * @property {string} band_ink
 * @property {string} paper
 * @property {string} ink
 * @property {string} accent
 */

/**
 * @typedef {object} Partner
 * @property {string | null} signal
 * @property {boolean} always_pass
 * @property {number | null} take_over_in
 */

/**
 * @typedef {object} RankJson
 * @property {string} title
 * @property {number} lowest
 */

/**
 * @typedef {object} RecordToBeat
 * @property {number | null} score
 * @property {boolean} set_here
 * @property {string | null} unranked
 */

/**
 * @typedef {object} ResultJson
 * @property {number} total
 * @property {string | null} rank
 * @property {number | null} rank_index
 * @property {RankJson[]} ranks
 * @property {string} picture
 * @property {string} scene
 */

export {};
