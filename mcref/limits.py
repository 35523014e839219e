"""The sizes past which input is refused. Each is far above real use; docs/limits.md lists them."""

YAML_BYTES = 8 * 1024 * 1024
YAML_DEPTH = 32
YAML_ALIASES = 1_000
YAML_VALUES = 1_000_000  # with every alias written out
RECORD_BYTES = 64 * 1024 * 1024
THREAD_BYTES = 16 * 1024 * 1024
LINE_CHARACTERS = 2_000
NAME_CHARACTERS = 200
PLAYER_NAME_CHARACTERS = 40
FORUM_PLAYERS = 1_000
VIA_STATIONS = 20
RULE_CHARACTERS = 400
RULE_WORDS = 70
RULE_DEPTH = 12
GRID_SQUARES = 5_000  # from the origin of a diagram, each way
SHEETS = 400  # of a printed board
LAYOUT_NODES = 5_000  # stations and crossings
MOST_HINTS = 20  # in a faulty file: each compares a name with every station
MOST_ROUTES_LISTED = 1_500  # nothing is refused past this, but a list of moves does without their routes
