"""The sizes past which a feed is refused. docs/limits.md lists them."""

STOP_TIMES_BYTES = 4096 * 1024 * 1024
TABLE_BYTES = 512 * 1024 * 1024  # any other table
PACKING_RATIO = 200  # real tables pack to between a fifth and a fiftieth
LOOSELY_PACKED_BYTES = 32 * 1024 * 1024  # below this, any ratio is quick to read
ROW_CHARACTERS = 100_000

# These count only what is in the modes asked for.
ROUTES = 2_000
TRIPS = 1_000_000
CALLS = 20_000_000
STOPS = 20_000
NEAR_PAIRS = 2_000_000
RINGS = 20
