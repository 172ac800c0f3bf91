"""The English of every sentence that comes with a code. The spec publishes these tables.

A key is a code, or `code.case` where one code has several sentences: the reply's values then include `case`.
Released codes, cases and names of values never change. No value may be a card that the player cannot see,
unless the request itself named it.
"""

# Each reads on from "This play ...".
HINT_REASONS = {
    "wins_game": "wins the game",
    "completes_run": "completes the run of {suit:suit}",
    "turns_up_card": "turns up a card in column {column}",
    "empties_column": "empties column {column}",
    "uncovers_card": "uncovers the {card:card}",
    "uncovers_card_for": "uncovers the {onto:card} for the {card:card}",
    "joins_cards": "joins the {card:card} to the {onto:card}",
    "gives_king_column": "gives the {card:card} a column of its own",
    "plays_from_reserve": "brings the {card:card} out of the reserve",
    "prepares_deal": "changes which cards the reserve will land on",
    "deals_early": "deals the reserve now, before other moves",
    "deals_when_stuck": "deals the reserve, as no useful move remains",
    "no_useful_move": "no useful move remains",
    "already_won": "the game is won",
}

REVIEW_SUMMARIES = {
    "won": "The deal could be won, and you won it.",
    "unwinnable": "This deal could not be won, however it was played.",
    "verdict_unknown": "The solver could not tell within its budget whether this deal could be won.",
    "lost_by_move": (
        "The deal could be won. Move {move}, the {card:card} to column {column}, threw the win away."
    ),
    "lost_by_deal": "The deal could be won. Move {move}, dealing the reserve, threw the win away.",
    "still_winnable": "The game could still be won when it ended.",
    "mistake_unknown": (
        "The deal could be won, but the solver could not tell within its budget where the win was lost."
    ),
}

# By a 409's `reason` if it has one, and otherwise by its `code`.
CONFLICTS = {
    "card_not_visible": "The {card:card} is not face up on the table.",
    "wrong_source": "The {card:card} is not in that column.",
    "same_column": "The {card:card} is already in that column.",
    "does_not_fit": "The {card:card} does not fit on the {onto:card}: it goes on the {card:above}.",
    "does_not_fit.king": "The {card:card} does not fit on the {onto:card}: it goes in an empty column.",
    "king_required": "Only a King can move to an empty column.",
    "no_destination": "The {card:card} has nowhere to go: no other column ends in the {card:above}.",
    "no_destination.king": "The {card:card} needs an empty column.",
    "moves_remain": "The reserve is dealt only when no useful move remains.",
    "reserve_unavailable.open": "An open reserve is never dealt: move its cards one by one.",
    "reserve_unavailable.dealt": "The reserve has already been dealt.",
    "nothing_to_undo": "There is nothing to undo.",
    "nothing_to_redo": "There is nothing to redo.",
    "game_over": "This game is over ({end_reason}).",
    "game_not_over": "An analysis waits until the game is over.",
    "action_limit": "A game takes at most {max:,} actions. You can still resign.",
    "stale_version": "The game is at version {version}, not {given}.",
    "deal_is_secret.solution": "A ranked game gives its solution once it is over.",
    "deal_is_secret.review": "A review uses the hidden cards, so it waits until the game is over.",
    "deal_is_secret.copy": "A copy would show the hidden cards, so it waits until the game is over.",
    "deal_is_secret.daily": "A daily stays secret until it closes.",
    "deal_is_secret.tournament": "A tournament's deals stay secret until a minute after it ends.",
    "assists_forbidden": "This tournament allows no undo, redo, restart or hint.",
    "no_rounds_left": "You have played every round of this tournament.",
    "tournament_not_open.upcoming": "This tournament has not started yet.",
    "tournament_not_open.closed": "This tournament is over.",
    "tournament_not_open.between_editions": "No edition of this series is open now.",
    "tournament_not_open.stopped": "This series is over.",
    "limit_reached.series": "An app has at most {max} series running. Stop one first.",
    "limit_reached.tournaments": "A maker has at most {max} tournaments that are not over.",
    "limit_reached.open_games": "A player has at most {max:,} unfinished games. Finish or resign one.",
    "limit_reached.tokens": "A player has at most {max} tokens. Revoke one first.",
    "limit_reached.rotations": "A webhook's secret is rotated at most {max} times in 24 hours.",
    "limit_reached.webhooks": "An app has at most {max} webhooks. Delete one first.",
}

# By a 401's, 403's or 404's `detail_code`.
DENIALS = {
    # Tokens
    "token_needed": "This needs a player's token or an app's key.",
    "token_needed.player": "This needs a player's token.",
    "token_needed.app": "This needs an app's key.",
    "token_needed.me": "`me` needs a player's token.",
    "token_needed.for_player": "`player` needs an app's key.",
    "token_needed.tournament": "A tournament needs a player's token.",
    "token_needed.metrics": "This needs the operator's token for metrics.",
    "not_a_bearer_token": "Send the token as `Authorization: Bearer TOKEN`.",
    "unknown_token": "This token is not known. It may have been revoked.",
    "expired_token": "This token has expired.",
    "revoked_token": "The token that this Idempotency-Key made has been revoked.",
    "no_such_token": "This player has no such token.",
    "wrong_pairing_code": "This code is wrong, has been used or has lapsed. Ask for a new one.",
    # Games
    "no_such_game": "There is no such game. It may have been deleted, or left for too long.",
    "no_such_version": "The game has no version {given}: it is at {version}.",
    "not_your_game": "Only the player who started this game may do that.",
    "game_is_secret.daily": "Until its daily closes, this game opens only to its player.",
    "game_is_secret.tournament": (
        "Until a minute after its tournament ends, this game opens only to its player."
    ),
    "game_is_kept.ranked": "A ranked game is kept, since it counts as played. You can resign it.",
    "game_is_kept.tournament": "A tournament game is kept, since it counts as played. You can resign it.",
    "apps_do_not_play": "An app does not play. Use a token of one of its players.",
    "difficulties_are_off": "This player's app has not turned `difficulties` on. Leave the level out.",
    "daily_not_dealt": "That daily has not been dealt yet: today is {today} in UTC.",
    # Players and boards
    "no_such_player": "There is no such player.",
    "managed_by_app.rename": "This player belongs to an app, and only the app can rename it.",
    "managed_by_app.delete": "This player belongs to an app, and only the app can delete it.",
    "managed_by_app.tournaments": "This player belongs to an app, and only the app can make tournaments.",
    "no_such_board": "There is no such board.",
    "no_such_metric": "The boards are {metrics:list}.",
    "board_not_kept": "This board is no longer kept.",
    # Tournaments
    "no_such_tournament": "There is no such tournament.",
    "no_such_series": "There is no such series.",
    "name_needed.to_enter": "A guest enters no tournament. Choose a name first.",
    "name_needed.from_app": "A guest enters no tournament. Sign in first.",
    "name_needed.to_make": "A guest makes no tournament. Choose a name first.",
    "banned": "A banned player enters no tournament.",
    "other_app": "This tournament takes only the players of the app that made it.",
    "other_app.none": "An app's players enter only that app's tournaments.",
    "other_kind": "This tournament is for {kind}s, and this player is a {player_kind}.",
    "not_invited": "This tournament takes only the players whom its maker named.",
    "not_the_maker": "Only its maker may delete a tournament.",
    "not_the_maker.series": "Only the app that made a series may stop it.",
    "tournament_is_kept": "A tournament can be deleted only until someone asks for a round.",
    "tournament_is_kept.edition": "An edition of a series cannot be deleted. Stop the series instead.",
    "results_are_secret": (
        "Until a minute after a tournament ends, its results open only to the app that made it."
    ),
    # The rest
    "unknown_app": "There is no such app.",
    "no_such_webhook": "This app has no such webhook.",
    "no_such_delivery": "This webhook has no such delivery, or no longer keeps it.",
    "no_such_path": "There is nothing at this path. /docs lists the routes.",
    "no_such_path.prefix": "This path is outside the prefix in SCRIPT_NAME.",
}

FIELD_ERRORS = {
    "invalid": "{text}",  # what no other code covers
    # The shape of a request
    "required": "This field is required.",
    "null": "This field cannot be null.",
    "null.item": "Field may not be null.",
    "unknown_field": "Unknown field. The fields here are: {fields:list}.",
    "repeated_field": "This field is given twice.",
    "repeated_parameter": "This parameter is given twice.",
    "unexpected_parameter": "This route takes no query parameters.",
    "unexpected_parameter.use_body": "This route takes no query parameters. Its fields go in the body.",
    "too_deep": "A body nests at most {max} levels deep.",
    "half_a_character": "The text holds half of a UTF-16 surrogate pair.",
    "slash_in_id": (
        "An id in a path cannot hold a slash, even as %2F. Spell it another way, as base64url does."
    ),
    # Types
    "not_an_object": "Expected a JSON object.",
    "not_an_object.deal": 'Expected an object, such as {{"kind": "random"}}; not {value:given}.',
    "not_an_object.preferences": "Expected an object, not {value:given}.",
    "not_a_list": "Not a valid list.",
    "not_a_list.actions": "Expected a list of actions, not {value:given}.",
    "not_text": "Expected text, not {value:given}.",
    "not_a_string": "Not a valid string.",
    "not_a_whole_number": "Expected a whole number, not {value:given}.",
    "not_true_or_false": "Expected true or false, not {value:given}.",
    "not_a_choice": "Expected one of {choices:list}; not {value:given}.",
    "not_a_date": "Expected a date as YYYY-MM-DD, or today; not {value:given}.",
    "not_a_card": "Expected a card: a rank of A23456789TJQK and a suit of CDHS; not {value:given}.",
    # Sizes
    "too_small": "Must be {min} or more.",
    "out_of_range": "Must be from {min} to {max}.",
    "rounded_number": "A number this large may have been rounded. Send its digits as a string.",
    "too_long": "Must be 1 to {max} characters long.",
    "too_long.external_id": "Length must be between 1 and {max}.",
    "empty": "Must be 1 to {max} characters long.",
    # Names and ids
    "not_one_line": "Must be one line, without control characters or direction overrides.",
    "not_plain_text": "Must be UTF-8 text without control characters.",
    "blank": "Must have a visible character.",
    "not_a_cursor": "This is not a cursor that the service gave out.",
    "not_a_player_id": "This is not a player id that the service gave out.",
    "not_an_app_id": "This is not an app id that the service gave out.",
    # Idempotency keys
    "key_length": "An Idempotency-Key is 1 to {max} characters long.",
    "key_too_short": (
        "An anonymous game needs a random Idempotency-Key of {min} characters or more, "
        "since whoever repeats the key gets the game."
    ),
    "key_reused": "This Idempotency-Key has been used for another request.",
    # Deals
    "not_a_deal_number": "Expected a deal number, such as 5; not {value:given}.",
    "rounded_deal_number": (
        "The deal number {value:given} has been rounded, as by a spreadsheet. Give every digit, as text."
    ),
    "no_such_deal": "Deals are numbered from 1 to {max}.",
    "ms_deal_number": (
        "From {first} on, PySolFC's ms numbers give other layouts than its plain numbers, "
        "and only the plain ones are dealt here."
    ),
    "wrong_deck": "Given more than once: {repeated:cards}. Missing: {missing:cards}.",
    "wrong_deck.short": "A deck has 52 cards, not {count}. Missing: {missing:cards}.",
    "wrong_deck.long": "A deck has 52 cards, not {count}. Given more than once: {repeated:cards}.",
    "wrong_deck.both": (
        "A deck has 52 cards, not {count}. Given more than once: {repeated:cards}. Missing: {missing:cards}."
    ),
    "daily_options": "The daily is played under the default options.",
    "future_daily": "That daily has not been dealt yet: today is {today} in UTC.",
    # Actions
    "no_such_column": "This game's columns are numbered 0 to {max}.",
    "batch_size": "A batch holds 1 to {max} actions.",
    "after_new_card": "In a ranked game, an action that shows a new card must be the last of its batch.",
    "after_new_card.tournament": (
        "In a tournament, an action that shows a new card must be the last of its batch."
    ),
    # Dates and boards
    "no_such_date": "There is no such date as {value}.",
    "date_out_of_range": "Dates run from {min} to {max}.",
    "calendar_range": "A calendar runs forwards, over at most {max} days.",
    "difficulty_needs_winnable": "Only a `winnable` deal has a difficulty.",
    "date_needs_period": "A date needs a `period` of day, week or month.",
    "date_needs_period.season": "A date needs a `period` of month.",
    "future_period": "That {period} has not begun: today is {today} in UTC.",
    "future_period.season": "That month has not begun: today is {today} in {time_zone}.",
    "too_many_players": "At most {max} players.",
    # Tournaments
    "not_a_time": "Expected a time such as 2027-01-04T18:00:00Z; not {value:given}.",
    "time_without_zone": "The time {value:given} needs a zone: add Z for UTC, or an offset such as +01:00.",
    "end_in_past": "This time has already passed.",
    "end_before_start": "The end must come after the start.",
    "tournament_length": "A tournament lasts from {min_seconds} second to {max_days} days.",
    "no_players": "Name a player, or leave this out to let anyone enter.",
    "not_a_tournament_id": "This is not a tournament id that the service gave out.",
    "no_such_round": "This tournament's rounds are numbered 1 to {max}.",
    "tournament_rules": "This tournament is played with {value}. Leave this out.",
    # Series
    "not_a_time_zone": "Expected a time zone's IANA name, such as Europe/Paris; not {value:given}.",
    "edition_too_long": "An edition that repeats every {every} lasts at most {max:,} seconds.",
    "start_too_early": "A series starts at most one {every} ago.",
    "not_a_series_id": "This is not a series id that the service gave out.",
    # Players and apps
    "guest_with_name": "A guest has no name. Send a name or `guest`, not both.",
    "preferences_too_large": "Preferences are at most {max} bytes of JSON.",
    "number_too_large": "A number here is too large to keep. Send it as a string.",
    "kind_never_changes": "This player is a {kind}, and a player's kind never changes.",
    "no_such_app": "There is no such app.",
    # Webhooks
    "no_events": "Name an event, or leave this out for all of them.",
    "bad_url": "This is not a valid URL.",
    "bad_url.scheme": "Must begin with https:// or http://, and name a host.",
    "bad_url.user": "Must hold no user or password: the signature shows who is calling.",
    "bad_url.fragment": "Must have no #fragment, which would never be sent.",
    "bad_url.port": "The port must be from 1 to 65535.",
    "bad_url.host": "The host must be a domain name, or an IP address in its usual form.",
    "too_long.encoded": "Must be at most {max} characters long, once percent-encoded.",
    "private_address": (
        "This is not a public address. The operator can allow it: SCORPION_WEBHOOKS_ALLOW_PRIVATE=on."
    ),
}
