// Written by scripts/client_types.py from manors.adapters.shaky.ladder, manors.adapters.shaky.manor_choices, manors.adapters.shaky.plan, manors.adapters.shaky.replay, manors.adapters.shaky.trial_view, manors.adapters.shaky.view. Do not edit.

/**
 * @typedef {object} AddedJson
 * @property {number} seat
 * @property {Kind} kind
 */

/**
 * @typedef {object} CellJson
 * @property {number} x
 * @property {number} y
 * @property {number} size
 */

/**
 * @typedef {object} ChallengeJson
 * @property {number} room
 * @property {Kind[]} wanted
 * @property {Side} card
 */

/**
 * @typedef {object} DoorwayJson
 * @property {[number, number]} rooms
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {boolean} mousehole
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

/** @typedef {"plain" | "ice" | "rug"} Floor */

/**
 * @typedef {object} FloorPlan
 * @property {number} width
 * @property {number} height
 * @property {number} wall
 * @property {RoomJson[]} rooms
 * @property {[number, number, number, number][]} walls
 * @property {DoorwayJson[]} doorways
 * @property {PartitionJson[]} shut
 * @property {CellJson[]} solid
 */

/**
 * @typedef {object} GameNameJson
 * @property {string} name
 * @property {string} number
 * @property {string} gist
 */

/**
 * @typedef {object} Ghost
 * @property {"own" | "expert" | "rival"} whose
 * @property {number[]} splits
 * @property {string[]} replays
 */

/** @typedef {"auto_call" | "marked" | "no_added" | "ignore_strays" | "lead"} Help */

/** @typedef {"meeple" | "ghost" | "eye" | "spider" | "snake" | "chest"} Kind */

/**
 * @typedef {object} LadderMap
 * @property {MapGroup[]} groups
 */

/**
 * @typedef {object} LevelJson
 * @property {string} id
 * @property {number} number
 * @property {string} name
 * @property {string} hint
 * @property {string | null} next
 */

/**
 * @typedef {object} ManorChoice
 * @property {string} id
 * @property {string} name
 * @property {string} gist
 * @property {FloorPlan} plan
 */

/**
 * @typedef {object} ManorJson
 * @property {string} name
 * @property {string[][]} rooms
 * @property {string[][]} shut
 * @property {string[][]} mousehole
 * @property {string[]} ice
 * @property {string[]} rug
 * @property {string[]} pillar
 */

/**
 * @typedef {object} MapGroup
 * @property {string} name
 * @property {MapLevel[]} levels
 */

/**
 * @typedef {object} MapLevel
 * @property {string} id
 * @property {number} number
 * @property {string} name
 * @property {boolean} open
 * @property {number | null} best
 * @property {Medal | null} medal
 * @property {FloorPlan} plan
 * @property {number} room
 * @property {Kind[]} wanted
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
 * @property {PauseJson | null} paused
 * @property {Pile | null} pile
 * @property {ChallengeJson | null} challenge
 * @property {number} flipper
 * @property {number | null} picker
 * @property {AddedJson | null} added
 * @property {RaceResultJson | null} result
 * @property {number | null} winner
 * @property {PlayerJson[]} seats
 * @property {OfferedAction[]} actions
 * @property {FinishedRound[]} replays
 * @property {TrialJson | null} trial
 * @property {LevelJson | null} level
 * @property {StageJson | null} lesson
 */

/** @typedef {"gold" | "silver" | "bronze"} Medal */

/** @typedef {"match" | "trial" | "practice" | "tutorial" | "level"} Mode */

/**
 * @typedef {object} OfferedAction
 * @property {"flip" | "call" | "add" | "skip" | "pause" | "resume" | "finish" | "retry"} type
 * @property {Kind} [kind]
 * @property {"own" | "expert"} [ghost]
 */

/**
 * @typedef {object} PartitionJson
 * @property {[number, number]} rooms
 * @property {number} x
 * @property {number} y
 */

/**
 * @typedef {object} PauseJson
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
 * @property {RoomJson[]} rooms
 * @property {[number, number, number, number][]} walls
 * @property {DoorwayJson[]} doorways
 * @property {PartitionJson[]} shut
 * @property {CellJson[]} solid
 * @property {Record<string, ShapeJson>} kinds
 * @property {Kind[]} set
 * @property {number} max_tilt_degrees
 * @property {number} tilt_degrees_per_second
 * @property {Record<string, GameNameJson>} games
 */

/**
 * @typedef {object} PlayerJson
 * @property {number} points
 * @property {number} since
 * @property {number} holds
 * @property {Kind[]} objects
 * @property {Kind[]} aside
 * @property {Help[]} help
 * @property {number} starts_at
 * @property {boolean} called
 * @property {WrongCallJson | null} wrong
 * @property {OfferedAction[]} actions
 */

/**
 * @typedef {object} RaceResultJson
 * @property {number | null} winner
 * @property {number | null} checker
 * @property {number} seconds
 * @property {boolean} tie
 */

/**
 * @typedef {object} Replay
 * @property {number} version
 * @property {ChallengeJson} challenge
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
 * @property {ManorJson} manor
 * @property {Plan} plan
 */

/**
 * @typedef {object} RoomJson
 * @property {number} x
 * @property {number} y
 * @property {number} size
 * @property {string} name
 * @property {string} colour
 * @property {string} pattern
 * @property {Floor} floor
 * @property {number} pillar
 */

/**
 * @typedef {object} ShapeJson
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
 * @typedef {object} StageJson
 * @property {number} number
 * @property {number} of
 * @property {string} id
 */

/**
 * @typedef {object} StoredRound
 * @property {number} version
 * @property {ChallengeJson} challenge
 * @property {number | null} winner
 * @property {number} seconds
 * @property {string[]} frames
 */

/**
 * @typedef {object} TrialJson
 * @property {number} cards
 * @property {string | null} daily
 * @property {number[]} splits
 * @property {number} total
 * @property {number} carried
 * @property {number | null} best
 * @property {Ghost | null} ghost
 * @property {boolean} sets_record
 * @property {Record<string, number> | null} medals
 * @property {Medal | null} medal
 */

/** @typedef {"1" | "2" | "variation"} Variant */

/**
 * @typedef {object} WrongCallJson
 * @property {Kind[]} missing
 * @property {Kind[]} strays
 * @property {boolean} gave_back
 * @property {number} until
 */

export {};
