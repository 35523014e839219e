# The format is described in docs/decks.md, and the rulings on these cards in docs/dvorak.md.
# Saved games name cards, so never rename one.
format: 1
name: Mornington Crescent II
credits: >-
  The game and its cards were designed by Kevan and Sandy in 2001, as a deck for the card game Dvorak.
  The wording here is mcref's own.

cards:
  # The four ways to lift the standing block

  - name: Terminus Run
    kind: thing
    copies: 1
    text: >-
      Lifts the goal's standing block for you. Needs you at a terminus outside the ring,
      more than three stops down the line from the goal.
    only_if:
      at:
        terminus: yes
        ring: outside
        not: {any: [Kentish Town, {near_goal: 3}]}
    effects:
      - open_goal: {for: you}

  - name: Rush Hour
    kind: action
    copies: 1
    by: Sandy
    text: Lifts the goal's standing block for everyone, from the next player's turn to the end of your next.
    starts: next-turn
    lasts: through-your-next-turn
    effects:
      - open_goal: {for: everyone}

  - name: Bonanza
    kind: thing
    copies: 1
    text: Lifts the goal's standing block for you. Needs five other cards in your hand, and you lose them all.
    only_if: {other_cards: 5}
    effects:
      - discard: all
      - open_goal: {for: you}

  - name: Podume of Infinite Darkness
    kind: thing
    copies: 1
    text: Lifts the goal's standing block for you, but sends your piece to Morden.
    effects:
      - send: Morden
      - open_goal: {for: you}

  # Counters

  - name: Triple Helsinki
    kind: action
    copies: 1
    text: Clears every Block and Home counter off the map.
    effects:
      - clear_counters

  - name: Block
    kind: action
    copies: 2
    text: Blocks a station next to your piece, or takes its Block counter away.
    choose: {station: adjacent}
    effects:
      - toggle_block: chosen

  - name: Double-Block
    kind: action
    copies: 1
    text: Blocks two stations next to your piece.
    choose: {station: adjacent, count: 2}
    effects:
      - add_block: chosen

  - name: Remote Block
    kind: action
    copies: 1
    text: Blocks any station, or takes its Block counter away.
    effects:
      - toggle_block: chosen

  # Where a Move may go, and what it costs

  - name: Directional Play
    kind: thing
    copies: 1
    by: Sandy
    text: >-
      A Move costs two discards unless it ends at a name with north, south, east or west in it.
      You may destroy this as a turn of yours ends.
    owner_may_destroy: yes
    effects:
      - toll: {cards: 2, stations: {not: {name_has: [north, south, east, west]}}}

  - name: Parks and Greens Cascade
    kind: thing
    copies: 1
    text: >-
      A Move costs two discards unless it ends at a name with the word Park or Green.
      Destroyed when a piece stops at Green Park.
    destroyed_at: Green Park
    effects:
      - toll: {cards: 2, stations: {not: {name_has_word: [Park, Green]}}}

  - name: "Circle-Line : Clockwise"
    other_names: [Clockwise]
    kind: thing
    copies: 1
    text: The ring runs clockwise only, on every line that shares it. Destroys the Anti-Clockwise card.
    effects:
      - destroy: {card: "Circle-Line : Anti-Clockwise"}
      - one_way: clockwise

  - name: "Circle-Line : Anti-Clockwise"
    other_names: [Anti-Clockwise]
    kind: thing
    copies: 1
    text: The ring runs anticlockwise only, on every line that shares it. Destroys the Clockwise card.
    effects:
      - destroy: {card: "Circle-Line : Clockwise"}
      - one_way: anticlockwise

  - name: Bridge Lock
    kind: thing
    copies: 1
    text: Nobody crosses the river. You may destroy this as a turn of yours ends.
    owner_may_destroy: yes
    effects:
      - no_crossing

  - name: The Main Drag
    kind: action
    copies: 1
    by: Sandy
    text: Name north, south, east or west. Every step of a Move must gain ground that way, until your next turn ends.
    lasts: through-your-next-turn
    effects:
      - heading: chosen

  - name: Circle Lock
    kind: thing
    copies: 1
    text: Blocks Euston and every Circle line station. No card lifts that while this is in play.
    effects:
      - close: {any: [Euston, {line: Circle}]}

  - name: Mind the Gap
    kind: thing
    copies: 1
    text: No Move may end at an interchange.
    effects:
      - no_ending_at: {interchange: yes}

  # Better Moves

  - name: Straddling
    kind: action
    copies: 1
    by: Sandy
    text: Your Move this turn may change lines freely.
    effects:
      - change_lines: {for: you}

  - name: BR Link
    kind: action
    copies: 1
    text: Your Move this turn may go straight from one main-line station to any other. Needs you at one, yet to move.
    only_if:
      at: {main_line: yes}
      before_move: yes
    effects:
      - direct_move: {for: you, from: {main_line: yes}, to: {main_line: yes}}

  - name: Parallel Shift
    kind: action
    copies: 1
    by: Sandy and Kevan
    text: Your Move this turn has no limit of stops, so long as it turns no corner.
    effects:
      - straight_run: {for: you}

  - name: Home Declaration
    kind: thing
    copies: 1
    text: Puts a Home counter where you stand. Your Move may go straight there.
    counter: Home
    effects:
      - direct_move: {for: you, to: here}

  - name: Increased Line Velocity
    kind: thing
    copies: 1
    by: Sandy
    text: Name a line. Anyone's Move wholly on it may have four stops.
    effects:
      - stops: {most: 4, line: chosen}

  - name: Wild
    kind: thing
    copies: 1
    text: Name any station but the goal. Anyone's Move may go straight there, until your next turn begins.
    choose: {station: {not: goal}}
    lasts: until-your-next-turn
    effects:
      - direct_move: {to: chosen}

  # Moving pieces

  - name: Strile
    kind: action
    copies: 1
    text: Your piece goes to a station next to it. This is not your Move.
    effects:
      - step: {who: you}

  - name: Shunt
    kind: action
    copies: 1
    text: Pushes an opponent who is at your station up to five stops along one line.
    choose: {player: opponent, player_at: here}
    effects:
      - ride: {who: chosen, stops: 5}

  - name: Driveback
    kind: action
    copies: 1
    text: Pushes an opponent up to five stops along a line that serves both their station and yours.
    choose: {player: opponent}
    effects:
      - ride: {who: chosen, stops: 5, along: shared-line}

  - name: The Call of Dollis
    kind: action
    copies: 1
    by: Sandy and Kevan
    text: Every piece goes to Dollis Hill.
    effects:
      - send: {who: everyone, to: Dollis Hill}

  # Hands and Things

  - name: South London Revanche
    kind: action
    copies: 1
    by: Sandy and Kevan
    text: Everyone north of the river, you included, loses a card at random.
    effects:
      - discard: {who: everyone, at: {bank: north}, cards: 1, at_random: yes}

  - name: Septimus Divergence
    kind: action
    copies: 1
    text: You draw four cards. Needs you at Seven Sisters.
    only_if: {at: Seven Sisters}
    effects:
      - draw: 4

  - name: Mipplington Denial
    kind: action
    copies: 1
    text: Destroys one Thing, whoever has it.
    effects:
      - destroy: 1

  - name: Pitchfork Revocation
    kind: action
    copies: 1
    text: Destroys two Things, whoever has them.
    effects:
      - destroy: 2

  - name: Knip
    kind: thing
    copies: 1
    text: Goes in front of an opponent, who then discards a card after each Action that they play.
    in_front_of: chosen
    effects:
      - action_toll: {for: chosen, cards: 1}
