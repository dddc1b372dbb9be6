// Written by scripts/client_types.py from manors.adapters.shaky.plan, manors.adapters.shaky.replay, manors.adapters.shaky.view. Do not edit.

/**
 * @typedef {object} Action
 * @property {"flip" | "call" | "add" | "skip" | "pause" | "resume" | "finish"} type
 * @property {Kind} [kind]
 */

/**
 * @typedef {object} Added
 * @property {number} seat
 * @property {Kind} kind
 */

/**
 * @typedef {object} Challenge
 * @property {number} room
 * @property {Kind[]} wanted
 * @property {Side} card
 */

/**
 * @typedef {object} Doorway
 * @property {[number, number]} rooms
 * @property {number} x
 * @property {number} y
 * @property {number} width
 */

/**
 * @typedef {object} FinishedRound
 * @property {number} round
 * @property {number | null} winner
 * @property {string | null} name
 * @property {number} seconds
 * @property {string} url
 * @property {string} page
 */

/**
 * @typedef {object} GameName
 * @property {string} name
 * @property {string} number
 * @property {string} gist
 */

/**
 * @typedef {object} Ghost
 * @property {number[]} splits
 * @property {string[]} replays
 */

/** @typedef {"auto_call" | "marked" | "no_added" | "ignore_strays" | "lead"} Help */

/** @typedef {"meeple" | "ghost" | "eye" | "spider" | "snake" | "chest"} Kind */

/**
 * @typedef {object} Lesson
 * @property {number} number
 * @property {number} of
 * @property {string} id
 */

/**
 * @typedef {object} MatchView
 * @property {Mode} mode
 * @property {Variant} game
 * @property {number} points_to_win
 * @property {number} round
 * @property {Phase} phase
 * @property {number} step
 * @property {number | null} limit
 * @property {number | null} skip_from
 * @property {Pause | null} paused
 * @property {Pile | null} pile
 * @property {Challenge | null} challenge
 * @property {number} flipper
 * @property {number | null} picker
 * @property {Added | null} added
 * @property {Result | null} result
 * @property {number | null} winner
 * @property {Player[]} seats
 * @property {Action[]} actions
 * @property {FinishedRound[]} replays
 * @property {Trial | null} trial
 * @property {Lesson | null} lesson
 */

/** @typedef {"match" | "trial" | "practice" | "tutorial"} Mode */

/**
 * @typedef {object} Pause
 * @property {number | null} by
 */

/** @typedef {"mixing" | "passing" | "flip" | "countdown" | "race" | "won" | "skipped" | "adding" | "practice" | "over"} Phase */

/**
 * @typedef {object} Pile
 * @property {number} count
 * @property {Side} top
 */

/**
 * @typedef {object} Plan
 * @property {number} width
 * @property {number} height
 * @property {number} wall
 * @property {Room[]} rooms
 * @property {[number, number, number, number][]} walls
 * @property {Doorway[]} doorways
 * @property {Record<string, Shape>} kinds
 * @property {Kind[]} set
 * @property {number} max_tilt_degrees
 * @property {number} tilt_degrees_per_second
 * @property {Record<string, GameName>} games
 */

/**
 * @typedef {object} Player
 * @property {number} points
 * @property {number} since
 * @property {number} holds
 * @property {Kind[]} objects
 * @property {Kind[]} aside
 * @property {Help[]} help
 * @property {number} starts_at
 * @property {boolean} called
 * @property {WrongCall | null} wrong
 * @property {Action[]} actions
 */

/**
 * @typedef {object} Replay
 * @property {number} version
 * @property {Challenge} challenge
 * @property {number | null} winner
 * @property {number} seconds
 * @property {string[]} frames
 * @property {string} table
 * @property {number} round
 * @property {number[]} rounds
 * @property {Mode} mode
 * @property {Variant} game
 * @property {string[]} names
 * @property {number} carried
 */

/**
 * @typedef {object} Result
 * @property {number | null} winner
 * @property {number | null} checker
 * @property {number} seconds
 * @property {boolean} tie
 */

/**
 * @typedef {object} Room
 * @property {string} name
 * @property {string} colour
 * @property {string} pattern
 * @property {number} x
 * @property {number} y
 * @property {number} size
 */

/**
 * @typedef {object} Shape
 * @property {number} width
 * @property {number} height
 * @property {[number, number][]} points
 * @property {number} radius
 * @property {number} friction
 */

/**
 * @typedef {object} Side
 * @property {number} [room]
 * @property {Kind[]} [objects]
 */

/**
 * @typedef {object} StoredRound
 * @property {number} version
 * @property {Challenge} challenge
 * @property {number | null} winner
 * @property {number} seconds
 * @property {string[]} frames
 */

/**
 * @typedef {object} Trial
 * @property {number} cards
 * @property {string | null} daily
 * @property {number[]} splits
 * @property {number} total
 * @property {number} carried
 * @property {number | null} best
 * @property {Ghost | null} ghost
 */

/** @typedef {"1" | "2" | "variation"} Variant */

/**
 * @typedef {object} WrongCall
 * @property {Kind[]} missing
 * @property {Kind[]} strays
 * @property {boolean} gave_back
 * @property {number} until
 */

export {};
