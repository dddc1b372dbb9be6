"""The value of every position of a game under perfect play.

`problem` is what must be solved, and `space` numbers its positions. `turn` lists where a turn can lead, and
`program` makes vector instructions of that. `sweep` has `kernel` run them over the memory that `layout`
plans. `solution` is the file that results, and `cache` keeps them. `search` reads one through the real
rules. Only `kernel` and `lanes` need numba.
"""
