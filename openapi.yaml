openapi: 3.1.0
info:
  description: 'Scorpion solitaire, with the server as referee: it knows the hidden cards, shows none early, and
    loses no

    acknowledged move.


    Input is taken as people type it (`10h`, `"3"`, `Three Blind Mice`), so the service accepts more than these

    schemas show. Output has one spelling.

    Replies may gain fields, and errors new codes.

    '
  license:
    name: MIT
    identifier: MIT
  title: Scorpion
  version: '1'
tags:
- name: Games
  description: Start a game, read it, replay it.
- name: Actions
  description: Each answers with the game, and takes a `version` and an `Idempotency-Key`.
- name: Solver
  description: Hints, solutions, reviews and analyses. When the solver is busy, these answer 503.
- name: Events
  description: Follow a game live.
- name: Players
  description: Sign up, keep a profile, and use several devices.
- name: Records
  description: A player's games, dailies, statistics and achievements.
- name: Leaderboards
  description: Only the server computes results, and only ranked games count.
- name: Tournaments
  description: Everyone plays the same secret deals, once each.
- name: Series
  description: 'An app''s tournament that repeats: its own daily, or its weekly cup.'
- name: Apps
  description: For a third party's back end. `scorpion apps create NAME` makes its key.
- name: Webhooks
  description: An app's results, pushed at least once and signed as Standard Webhooks.
- name: Service
  description: Variants, limits, health and metrics.
- name: Webhook events
  description: What a webhook's receiver is sent.
paths:
  /v1/games:
    post:
      operationId: startGame
      tags:
      - Games
      summary: Start a game
      description: Without a token the game is anonymous, and its id is the right to play it. With a player's token
        it is that player's, and ranked if the deal is `random`, `winnable` or the first try at an open `daily`.
        A `tournament` game counts on its tournament's board alone, and a `series` game on its series' too.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGame'
      responses:
        '201':
          description: 'The new game. With `Accept: text/plain`, a `TextTable` instead.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            Location:
              $ref: '#/components/headers/Location'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '200':
          description: 'The player''s earlier try at this daily or round. With `Accept: text/plain`, a `TextTable`
            instead.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            Location:
              $ref: '#/components/headers/Location'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/tournament_not_open.no_rounds_left.limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
  /v1/games/{game_id}:
    get:
      operationId: getGame
      tags:
      - Games
      summary: Read a game
      description: Anyone with its id may, except that a game of an open daily, or of a tournament until a minute
        after its end, opens only to its player and to that player's app.
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      - name: version
        in: query
        required: false
        description: An earlier version, for replays.
        schema:
          type: integer
          minimum: 0
      - name: If-None-Match
        in: header
        required: false
        description: An earlier reply's `ETag`.
        schema:
          type: string
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      responses:
        '200':
          description: 'OK. With `Accept: text/plain`, a `TextTable` instead.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            ETag:
              $ref: '#/components/headers/ETag'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '304':
          description: Unchanged
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            ETag:
              $ref: '#/components/headers/ETag'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - playerToken: []
      - appKey: []
    delete:
      operationId: deleteGame
      tags:
      - Games
      summary: Delete a game
      description: 'A ranked or tournament game is kept: deleting one is `forbidden`.'
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      responses:
        '204':
          description: Deleted
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
  /v1/games/{game_id}/copy:
    post:
      operationId: copyGame
      tags:
      - Games
      summary: Practise on a copy of a finished game
      description: 'The copy is the caller''s own unranked game, with the table as it stood at `version`: at a review''s
        `winning_line.version`, that line wins it. Not while a daily or a tournament is secret. It counts as one
        new game, and one more for every 50 moves that it holds.'
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CopyRequest'
      responses:
        '201':
          description: 'The copy. With `Accept: text/plain`, a `TextTable` instead.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            Location:
              $ref: '#/components/headers/Location'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/deal_is_secret.limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
  /v1/games/{game_id}/history:
    get:
      operationId: getHistory
      tags:
      - Games
      summary: List every accepted action, oldest first
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:[0-9]{1,12})$
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/History'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/games/{game_id}/board.svg:
    get:
      operationId: getPicture
      tags:
      - Games
      summary: Draw the table
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      - name: version
        in: query
        required: false
        description: An earlier version, for replays.
        schema:
          type: integer
          minimum: 0
      - name: If-None-Match
        in: header
        required: false
        description: An earlier reply's `ETag`.
        schema:
          type: string
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            ETag:
              $ref: '#/components/headers/ETag'
          content:
            image/svg+xml:
              schema:
                $ref: '#/components/schemas/Picture'
        '304':
          description: Unchanged
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            ETag:
              $ref: '#/components/headers/ETag'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/games/{game_id}/moves:
    post:
      operationId: move
      tags:
      - Actions
      summary: Move a card, with every card on it
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
      responses:
        '200':
          description: 'OK. With `Accept: text/plain`, a `TextTable` instead.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/illegal_move.game_over.action_limit.stale_version'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
  /v1/games/{game_id}/deal:
    post:
      operationId: deal
      tags:
      - Actions
      summary: Deal the reserve
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DealRequest'
      responses:
        '200':
          description: 'OK. With `Accept: text/plain`, a `TextTable` instead.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/moves_remain.reserve_unavailable.game_over.action_limit.stale_version'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
  /v1/games/{game_id}/undo:
    post:
      operationId: undo
      tags:
      - Actions
      summary: Undo
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UndoRequest'
      responses:
        '200':
          description: 'OK. With `Accept: text/plain`, a `TextTable` instead.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/nothing_to_undo.game_over.action_limit.stale_version.assists_forbidden'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
  /v1/games/{game_id}/redo:
    post:
      operationId: redo
      tags:
      - Actions
      summary: Redo
      description: A new move, deal or restart drops the redo line.
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RedoRequest'
      responses:
        '200':
          description: 'OK. With `Accept: text/plain`, a `TextTable` instead.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/nothing_to_redo.game_over.action_limit.stale_version.assists_forbidden'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
  /v1/games/{game_id}/restart:
    post:
      operationId: restart
      tags:
      - Actions
      summary: Go back to the opening layout
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RestartRequest'
      responses:
        '200':
          description: 'OK. With `Accept: text/plain`, a `TextTable` instead.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/game_over.action_limit.stale_version.assists_forbidden'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
  /v1/games/{game_id}/resign:
    post:
      operationId: resign
      tags:
      - Actions
      summary: End the game as lost
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResignRequest'
      responses:
        '200':
          description: 'OK. With `Accept: text/plain`, a `TextTable` instead.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/game_over.stale_version'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
  /v1/games/{game_id}/actions:
    post:
      operationId: takeActions
      tags:
      - Actions
      summary: Take several actions, all or none
      description: Each raises the version by one, and `changes` are the last one's. A refusal carries the action's
        `index`. In a ranked or tournament game, no action may follow one that shows a card for the first time.
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchRequest'
      responses:
        '200':
          description: 'OK. With `Accept: text/plain`, a `TextTable` instead.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/illegal_move.moves_remain.reserve_unavailable.nothing_to_undo.nothing_to_redo.game_over.action_limit.stale_version.assists_forbidden'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
  /v1/games/{game_id}/hint:
    post:
      operationId: getHint
      tags:
      - Solver
      summary: Ask for a hint
      description: It rests only on the cards seen so far. It leaves the version alone, and counts once for each
        version, unless it has no action to give.
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VersionRequest'
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hint'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/game_over.stale_version.assists_forbidden'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
  /v1/games/{game_id}/solution:
    post:
      operationId: getSolution
      tags:
      - Solver
      summary: Solve the current table, using the hidden cards
      description: Not for an unfinished ranked game, nor for a daily or a tournament that is still secret.
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VersionRequest'
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Solution'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/stale_version.deal_is_secret'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
  /v1/games/{game_id}/deck:
    get:
      operationId: getDeck
      tags:
      - Solver
      summary: Read the whole deck, to play without waiting for a card
      description: It is given to whoever could have the `/solution` at this moment, and refused as that is.
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Deck'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/deal_is_secret'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/games/{game_id}/review:
    get:
      operationId: getReview
      tags:
      - Solver
      summary: Review a finished game
      description: 'It looks at the final line: what was undone does not count against the player.'
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/deal_is_secret'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/games/{game_id}/analysis:
    get:
      operationId: getAnalysis
      tags:
      - Solver
      summary: Set a finished game beside the hints
      description: For whoever may read its history. It uses only the cards that the player had seen at each play,
        so it does not wait for the end of a secrecy. Many matches are evidence that the player had help, not proof.
        Each play counts as one request under the solver's rate, unless the server still has the analysis.
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/game_not_over'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/games/{game_id}/events:
    get:
      operationId: followGame
      tags:
      - Events
      summary: Follow a game
      description: 'Unnamed events, each the whole Game with its version as `id`: one at once, then one after each
        change. Changes in quick succession may arrive as one. Comment lines are heartbeats. The stream ends with
        the game.'
      parameters:
      - name: game_id
        in: path
        required: true
        schema:
          type: string
      - name: Last-Event-ID
        in: header
        required: false
        description: Sent by a reconnecting EventSource.
        schema:
          type: string
      responses:
        '200':
          description: The stream
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            text/event-stream:
              schema:
                $ref: '#/components/schemas/EventStream'
        '204':
          description: The game is over, and `Last-Event-ID` is its last version
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/players:
    post:
      operationId: signUp
      tags:
      - Players
      summary: Sign up, or make a guest
      description: A guest is deleted after a day if it starts no game, and otherwise 90 days after its last action.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SignUp'
      responses:
        '201':
          description: The player
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            Location:
              $ref: '#/components/headers/Location'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewPlayer'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/players/me:
    get:
      operationId: getMe
      tags:
      - Players
      summary: Read your profile
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - playerToken: []
    patch:
      operationId: changeMe
      tags:
      - Players
      summary: Change your name or preferences
      description: An app's player can be renamed only by its app. Naming a guest counts as a sign-up, and puts
        it on the boards that are still open.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProfileChange'
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - playerToken: []
    delete:
      operationId: deleteMe
      tags:
      - Players
      summary: Delete your player, with its games and board rows
      description: An app's player can be deleted only by its app.
      responses:
        '204':
          description: Deleted
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - playerToken: []
  /v1/players/me/preferences:
    patch:
      operationId: patchPreferences
      tags:
      - Players
      summary: Change some of your preferences
      description: The patch is applied atomically, so two devices do not undo each other's settings. The reply
        is the whole preferences. `application/merge-patch+json` is taken as any JSON is.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PreferencesPatch'
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Preferences'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - playerToken: []
  /v1/players/{player_id}:
    get:
      operationId: getPlayer
      tags:
      - Players
      summary: Read a player's public profile
      parameters:
      - name: player_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
        '401':
          $ref: '#/components/responses/unauthorized'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/players/me/tokens:
    post:
      operationId: addToken
      tags:
      - Players
      summary: Make a token for another device
      description: It expires no later than the token that makes it.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTokenRequest'
      responses:
        '201':
          description: The token
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewToken'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - playerToken: []
    get:
      operationId: listTokens
      tags:
      - Players
      summary: List your tokens, oldest first
      parameters:
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:[0-9]{1,12})$
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenPage'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - playerToken: []
  /v1/players/me/tokens/{token_id}:
    delete:
      operationId: revokeToken
      tags:
      - Players
      summary: Revoke a token
      description: Revoking your last token locks you out for good.
      parameters:
      - name: token_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '204':
          description: Revoked
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - playerToken: []
  /v1/players/me/pairings:
    post:
      operationId: makePairing
      tags:
      - Players
      summary: Make a code to type on another device
      description: It works once, for 10 minutes, and only while the token that made it does.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PairingRequest'
      responses:
        '201':
          description: The code
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pairing'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - playerToken: []
  /v1/pairings:
    post:
      operationId: redeemPairing
      tags:
      - Players
      summary: Exchange a pairing code for a token
      description: A wrong, used or lapsed code gets the same 404. The token expires when the one that made the
        code does.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Redemption'
      responses:
        '201':
          description: The token
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewToken'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/players/me/games:
    get:
      operationId: listMyGames
      tags:
      - Records
      summary: List your games, newest first
      parameters:
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:[0-9]{1,12})$
      - name: status
        in: query
        required: false
        description: '`playing,stuck` finds the games to resume.'
        schema:
          type: array
          items:
            type: string
            enum:
            - playing
            - stuck
            - won
            - lost
        explode: false
      - name: tournament
        in: query
        required: false
        description: Only the rounds of this tournament that the player has started, from the highest down.
        schema:
          type: string
          pattern: ^(?:[0-9a-f]{32})$
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamePage'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - playerToken: []
  /v1/players/me/dailies:
    get:
      operationId: listMyDailies
      tags:
      - Records
      summary: List the dailies that you have tried between two dates, oldest first
      parameters:
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 200
          minimum: 1
          maximum: 1500
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:[0-9]{1,12})$
      - name: from
        in: query
        required: false
        description: 30 days before `to` if not given.
        schema:
          type: string
          pattern: ^(today|[0-9]{4}-[0-9]{2}-[0-9]{2})$
      - name: to
        in: query
        required: false
        description: If not given, today, and tomorrow's try is listed too.
        schema:
          type: string
          pattern: ^(today|[0-9]{4}-[0-9]{2}-[0-9]{2})$
      - name: variant
        in: query
        required: false
        description: Every variant if not given.
        schema:
          type: string
          enum:
          - scorpion
          - scorpion_ii
          - wasp
          - three_blind_mice
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Calendar'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - playerToken: []
  /v1/players/{player_id}/stats:
    get:
      operationId: getStats
      tags:
      - Records
      summary: Read a player's statistics, over ranked games
      description: '`me` stands for the caller''s own id.'
      parameters:
      - name: player_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Stats'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/achievements:
    get:
      operationId: listAchievements
      tags:
      - Records
      summary: List every achievement
      parameters:
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:[0-9]{1,12})$
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AchievementPage'
        '401':
          $ref: '#/components/responses/unauthorized'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/players/{player_id}/achievements:
    get:
      operationId: listEarnedAchievements
      tags:
      - Records
      summary: List the achievements that a player has earned, oldest first
      description: '`me` stands for the caller''s own id.'
      parameters:
      - name: player_id
        in: path
        required: true
        schema:
          type: string
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:[0-9]{1,12})$
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EarnedPage'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/players/me/export:
    get:
      operationId: exportMe
      tags:
      - Records
      summary: Export all that is kept of you
      description: 'JSON Lines. Each is what the API gives elsewhere, with a `type`: `player`, `stats`, then each
        `achievement`, each `token` without its secret, and each `game`, newest first, with its `history`. The `player`
        line adds the `tournaments` that you made. If the server fails on the way, the last line is left unfinished.'
      responses:
        '200':
          description: The lines
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/Export'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - playerToken: []
  /v1/leaderboards/{metric}:
    get:
      operationId: getLeaderboard
      tags:
      - Leaderboards
      summary: Read a leaderboard
      description: '`best_game` orders by `won`, `score`, `moves`, `duration_ms` and who got there first, all from
        one game. `wins` orders by wins, then who got there first. `win_rate` orders by `lower_bound`. A game belongs
        to the period in which it started, and its result counts there if it comes within an hour of that period''s
        end.'
      parameters:
      - name: metric
        in: path
        required: true
        schema:
          type: string
          enum:
          - best_game
          - wins
          - win_rate
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 25
          minimum: 1
          maximum: 200
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:(?:[0-9a-f]{2}){1,64})$
      - name: players
        in: query
        required: false
        description: 'Only these players, ranked among themselves: a board of friends.'
        schema:
          type: array
          maxItems: 200
          items:
            type: string
            pattern: ^(?:[0-9a-f]{26})$
        explode: false
      - name: around
        in: query
        required: false
        description: The rows around this player, or `me`; none if they are not there.
        schema:
          type: string
          pattern: ^(?:[0-9a-f]{26}|me)$
      - name: variant
        in: query
        required: false
        description: '`scorpion` if not given.'
        schema:
          type: string
          enum:
          - scorpion
          - scorpion_ii
          - wasp
          - three_blind_mice
      - name: kind
        in: query
        required: false
        schema:
          type: string
          default: human
          enum:
          - human
          - bot
      - name: play
        in: query
        required: false
        description: '`any` if not given, but `clean` for `win_rate`. Under `clean`, a game with an undo, hint or
          restart counts as played, and neither wins nor scores.'
        schema:
          type: string
          enum:
          - any
          - clean
      - name: app
        in: query
        required: false
        description: Only this app's players.
        schema:
          type: string
          pattern: ^(?:[0-9a-f]{16})$
      - name: reserve
        in: query
        required: false
        description: '`when_stuck` if not given.'
        schema:
          type: string
          enum:
          - when_stuck
          - anytime
          - open
      - name: completed_runs
        in: query
        required: false
        description: '`stay` if not given.'
        schema:
          type: string
          enum:
          - stay
          - clear
      - name: deal
        in: query
        required: false
        schema:
          type: string
          default: random
          enum:
          - random
          - winnable
      - name: difficulty
        in: query
        required: false
        description: With `deal=winnable`. Each level has boards of its own, apart from games with no level.
        schema:
          type: string
          enum:
          - easy
          - medium
          - hard
      - name: period
        in: query
        required: false
        description: In UTC. Weeks are ISO weeks.
        schema:
          type: string
          default: all
          enum:
          - all
          - day
          - week
          - month
      - name: date
        in: query
        required: false
        description: Any date within the period. Today if not given.
        schema:
          type: string
          pattern: ^(today|[0-9]{4}-[0-9]{2}-[0-9]{2})$
      - name: If-None-Match
        in: header
        required: false
        description: An earlier reply's `ETag`.
        schema:
          type: string
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            ETag:
              $ref: '#/components/headers/ETag'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Board'
        '304':
          description: Unchanged
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            ETag:
              $ref: '#/components/headers/ETag'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/daily/{date}:
    get:
      operationId: getDaily
      tags:
      - Leaderboards
      summary: Describe a daily deal, and where you stand in it
      description: 'Play it by starting a game with `{"deal": {"kind": "daily", "date": ...}}`. Once it has closed,
        it is unranked.'
      parameters:
      - name: date
        in: path
        required: true
        description: Any date that has begun somewhere, or `today` in UTC.
        example: today
        schema:
          type: string
          pattern: ^(today|[0-9]{4}-[0-9]{2}-[0-9]{2})$
      - name: player
        in: query
        required: false
        description: 'With an app''s key: the external id of the player whose `me` to give.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f\ufffd]+$(?!\n)
      - name: variant
        in: query
        required: false
        description: '`scorpion` if not given.'
        schema:
          type: string
          enum:
          - scorpion
          - scorpion_ii
          - wasp
          - three_blind_mice
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Daily'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/daily/{date}/leaderboard:
    get:
      operationId: getDailyLeaderboard
      tags:
      - Leaderboards
      summary: Read a daily's board, ordered as `best_game` is
      parameters:
      - name: date
        in: path
        required: true
        description: Any date that has begun somewhere, or `today` in UTC.
        example: today
        schema:
          type: string
          pattern: ^(today|[0-9]{4}-[0-9]{2}-[0-9]{2})$
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 25
          minimum: 1
          maximum: 200
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:(?:[0-9a-f]{2}){1,64})$
      - name: players
        in: query
        required: false
        description: 'Only these players, ranked among themselves: a board of friends.'
        schema:
          type: array
          maxItems: 200
          items:
            type: string
            pattern: ^(?:[0-9a-f]{26})$
        explode: false
      - name: around
        in: query
        required: false
        description: The rows around this player, or `me`; none if they are not there.
        schema:
          type: string
          pattern: ^(?:[0-9a-f]{26}|me)$
      - name: variant
        in: query
        required: false
        description: '`scorpion` if not given.'
        schema:
          type: string
          enum:
          - scorpion
          - scorpion_ii
          - wasp
          - three_blind_mice
      - name: kind
        in: query
        required: false
        schema:
          type: string
          default: human
          enum:
          - human
          - bot
      - name: play
        in: query
        required: false
        description: '`any` if not given, but `clean` for `win_rate`. Under `clean`, a game with an undo, hint or
          restart counts as played, and neither wins nor scores.'
        schema:
          type: string
          enum:
          - any
          - clean
      - name: app
        in: query
        required: false
        description: Only this app's players.
        schema:
          type: string
          pattern: ^(?:[0-9a-f]{16})$
      - name: If-None-Match
        in: header
        required: false
        description: An earlier reply's `ETag`.
        schema:
          type: string
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            ETag:
              $ref: '#/components/headers/ETag'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Board'
        '304':
          description: Unchanged
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            ETag:
              $ref: '#/components/headers/ETag'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/tournaments:
    post:
      operationId: makeTournament
      tags:
      - Tournaments
      summary: Make a tournament
      description: 'An app''s takes only that app''s players. A named player''s takes any named player who has its
        id. It never changes once made. Play it by starting games with `{"deal": {"kind": "tournament", "id": ...}}`.'
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTournament'
      responses:
        '201':
          description: The tournament
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            Location:
              $ref: '#/components/headers/Location'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - playerToken: []
      - appKey: []
    get:
      operationId: listTournaments
      tags:
      - Tournaments
      summary: List your tournaments, newest first
      description: 'Those that you made or entered, and for an app''s player those of the app that it may enter.
        Editions are listed by their series. A page may be short: go on until `next_cursor` is null.'
      parameters:
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:[0-9]{15}-[0-9a-f]{32})$
      - name: status
        in: query
        required: false
        description: Every status if not given.
        schema:
          type: array
          items:
            type: string
            enum:
            - upcoming
            - open
            - closed
            - final
        explode: false
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentPage'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - playerToken: []
      - appKey: []
  /v1/tournaments/{tournament_id}:
    get:
      operationId: getTournament
      tags:
      - Tournaments
      summary: Read a tournament
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: player
        in: query
        required: false
        description: 'With an app''s key: the external id of the player whose `me` to give.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f\ufffd]+$(?!\n)
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - playerToken: []
      - appKey: []
    delete:
      operationId: deleteTournament
      tags:
      - Tournaments
      summary: Delete a tournament
      description: Its maker may, until someone first asks for a round. An edition of a series cannot be deleted.
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '204':
          description: Deleted
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - playerToken: []
      - appKey: []
  /v1/tournaments/{tournament_id}/leaderboard:
    get:
      operationId: getTournamentLeaderboard
      tags:
      - Tournaments
      summary: Read a tournament's board
      description: It orders by more wins, then the higher score, then fewer moves, then less time.
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 25
          minimum: 1
          maximum: 200
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:(?:[0-9a-f]{2}){1,64})$
      - name: players
        in: query
        required: false
        description: 'Only these players, ranked among themselves: a board of friends.'
        schema:
          type: array
          maxItems: 200
          items:
            type: string
            pattern: ^(?:[0-9a-f]{26})$
        explode: false
      - name: around
        in: query
        required: false
        description: The rows around this player, or `me`; none if they are not there.
        schema:
          type: string
          pattern: ^(?:[0-9a-f]{26}|me)$
      - name: If-None-Match
        in: header
        required: false
        description: An earlier reply's `ETag`.
        schema:
          type: string
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      responses:
        '200':
          description: 'OK. With `Accept: text/csv`, a `Spreadsheet` instead.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            ETag:
              $ref: '#/components/headers/ETag'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentBoard'
        '304':
          description: Unchanged
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            ETag:
              $ref: '#/components/headers/ETag'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/tournaments/{tournament_id}/results:
    get:
      operationId: listTournamentResults
      tags:
      - Tournaments
      summary: List a tournament's finished games, as they came in
      description: 'The app that made it may at any time, and anyone else from a minute after its end. Where games
        have been removed, a page may be short or empty: go on until `next_cursor` is null.'
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:[0-9]{1,12})$
      responses:
        '200':
          description: 'OK. With `Accept: text/csv`, a `Spreadsheet` instead.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentResultPage'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/series:
    post:
      operationId: makeSeries
      tags:
      - Series
      summary: Make a series
      description: 'Each edition is a tournament with these terms. Play the open one by starting games with `{"deal":
        {"kind": "series", "id": ...}}`.'
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSeries'
      responses:
        '201':
          description: The series
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            Location:
              $ref: '#/components/headers/Location'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Series'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
    get:
      operationId: listSeries
      tags:
      - Series
      summary: List your app's series, newest first
      description: For the app and its players.
      parameters:
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:[0-9]{15}-[0-9a-f]{32})$
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeriesPage'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - playerToken: []
      - appKey: []
  /v1/series/{series_id}:
    get:
      operationId: getSeries
      tags:
      - Series
      summary: Read a series, with its open edition
      parameters:
      - name: series_id
        in: path
        required: true
        schema:
          type: string
      - name: player
        in: query
        required: false
        description: 'With an app''s key: the external id of the player whose `me` to give.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f\ufffd]+$(?!\n)
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Series'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/series/{series_id}/stop:
    post:
      operationId: stopSeries
      tags:
      - Series
      summary: Stop a series, for good
      description: The open edition runs to its end, and all stay readable.
      parameters:
      - name: series_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Series'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
  /v1/series/{series_id}/tournaments:
    get:
      operationId: listEditions
      tags:
      - Series
      summary: List a series' editions, newest first
      description: An edition is stored when it is first played, or read as `current`, so numbers may be missing.
      parameters:
      - name: series_id
        in: path
        required: true
        schema:
          type: string
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 31
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:[0-9]{1,12})$
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentPage'
        '401':
          $ref: '#/components/responses/unauthorized'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/series/{series_id}/leaderboard:
    get:
      operationId: getSeriesLeaderboard
      tags:
      - Series
      summary: Read a series' board, of all time or of a season
      description: It sums the editions' figures, and orders as a tournament's board does. An edition belongs to
        the local month in which it starts, and a season turns `final` with its last edition.
      parameters:
      - name: series_id
        in: path
        required: true
        schema:
          type: string
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 25
          minimum: 1
          maximum: 200
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:(?:[0-9a-f]{2}){1,64})$
      - name: players
        in: query
        required: false
        description: 'Only these players, ranked among themselves: a board of friends.'
        schema:
          type: array
          maxItems: 200
          items:
            type: string
            pattern: ^(?:[0-9a-f]{26})$
        explode: false
      - name: around
        in: query
        required: false
        description: The rows around this player, or `me`; none if they are not there.
        schema:
          type: string
          pattern: ^(?:[0-9a-f]{26}|me)$
      - name: period
        in: query
        required: false
        description: A month is a season.
        schema:
          type: string
          default: all
          enum:
          - all
          - month
      - name: date
        in: query
        required: false
        description: Any date within the month, in the series' time zone. Today if not given.
        schema:
          type: string
          pattern: ^(today|[0-9]{4}-[0-9]{2}-[0-9]{2})$
      - name: If-None-Match
        in: header
        required: false
        description: An earlier reply's `ETag`.
        schema:
          type: string
      - name: If-Match
        in: header
        required: false
        description: 'An earlier `ETag`. If there has been a change since: 412.'
        schema:
          type: string
      responses:
        '200':
          description: 'OK. With `Accept: text/csv`, a `Spreadsheet` instead.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            ETag:
              $ref: '#/components/headers/ETag'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentBoard'
        '304':
          description: Unchanged
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            ETag:
              $ref: '#/components/headers/ETag'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '412':
          $ref: '#/components/responses/precondition_failed'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/apps/me:
    get:
      operationId: getApp
      tags:
      - Apps
      summary: Read your app
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/App'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
    patch:
      operationId: changeApp
      tags:
      - Apps
      summary: Change your app's settings
      description: '`private` hides at once. Rows leave the public boards, or come back to them, in the background.'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AppChange'
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/App'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
  /v1/apps/me/players:
    get:
      operationId: listAppPlayers
      tags:
      - Apps
      summary: List your players, in the order of their external ids
      parameters:
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:(?:[0-9a-f]{2}){1,800})$
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AppPlayerPage'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - appKey: []
  /v1/apps/me/players/{external_id}:
    put:
      operationId: keepAppPlayer
      tags:
      - Apps
      summary: Create or change the player for one of your users
      parameters:
      - name: external_id
        in: path
        required: true
        description: The app's own id for its user, percent-encoded. It is compared exactly, and holds no slash.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f\ufffd]+$(?!\n)
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AppPlayerRequest'
      responses:
        '200':
          description: Changed
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            Location:
              $ref: '#/components/headers/Location'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AppPlayer'
        '201':
          description: Created
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            Location:
              $ref: '#/components/headers/Location'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AppPlayer'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
    get:
      operationId: getAppPlayer
      tags:
      - Apps
      summary: Read the player for one of your users
      parameters:
      - name: external_id
        in: path
        required: true
        description: The app's own id for its user, percent-encoded. It is compared exactly, and holds no slash.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f\ufffd]+$(?!\n)
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AppPlayer'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
    delete:
      operationId: deleteAppPlayer
      tags:
      - Apps
      summary: Delete one of your players, with its games and board rows
      parameters:
      - name: external_id
        in: path
        required: true
        description: The app's own id for its user, percent-encoded. It is compared exactly, and holds no slash.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f\ufffd]+$(?!\n)
      - name: erase
        in: query
        required: false
        description: Also take the user's results out of the feed and the deliveries. It succeeds even if the player
          has already been deleted.
        schema:
          type: boolean
      responses:
        '204':
          description: Deleted
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - appKey: []
  /v1/apps/me/players/{external_id}/games:
    get:
      operationId: listAppPlayerGames
      tags:
      - Apps
      summary: List the games of one of your players, newest first
      parameters:
      - name: external_id
        in: path
        required: true
        description: The app's own id for its user, percent-encoded. It is compared exactly, and holds no slash.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f\ufffd]+$(?!\n)
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 100
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:[0-9]{1,12})$
      - name: status
        in: query
        required: false
        description: '`playing,stuck` finds the games to resume.'
        schema:
          type: array
          items:
            type: string
            enum:
            - playing
            - stuck
            - won
            - lost
        explode: false
      - name: tournament
        in: query
        required: false
        description: Only the rounds of this tournament that the player has started, from the highest down.
        schema:
          type: string
          pattern: ^(?:[0-9a-f]{32})$
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamePage'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - appKey: []
  /v1/apps/me/players/{external_id}/tokens:
    post:
      operationId: addAppPlayerToken
      tags:
      - Apps
      summary: Make a token for one of your players
      description: 'Make one at every sign-in: at the limit of tokens, the oldest is revoked.'
      parameters:
      - name: external_id
        in: path
        required: true
        description: The app's own id for its user, percent-encoded. It is compared exactly, and holds no slash.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f\ufffd]+$(?!\n)
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTokenRequest'
      responses:
        '201':
          description: The token
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewToken'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
    delete:
      operationId: revokeAppPlayerTokens
      tags:
      - Apps
      summary: Sign one of your players out everywhere
      parameters:
      - name: external_id
        in: path
        required: true
        description: The app's own id for its user, percent-encoded. It is compared exactly, and holds no slash.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f\ufffd]+$(?!\n)
      responses:
        '204':
          description: Revoked
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
  /v1/results:
    get:
      operationId: listResults
      tags:
      - Apps
      summary: Read your players' finished games, in order, each once
      description: 'Without a cursor it starts at the oldest that the feed keeps. A 410 says that results after
        the cursor have lapsed, or that the store has been restored to before it: start again without one. A result
        whose record was damaged comes again after a rebuild.'
      parameters:
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:[0-9]{1,15}-[0-9]{1,15})$
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResultPage'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '410':
          $ref: '#/components/responses/cursor_expired'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - appKey: []
  /v1/apps/me/players/{external_id}/export:
    get:
      operationId: exportAppPlayer
      tags:
      - Apps
      summary: Export all that is kept of one of your players
      description: As the player's own export, with `external_id` and `excluded` in the `player` line.
      parameters:
      - name: external_id
        in: path
        required: true
        description: The app's own id for its user, percent-encoded. It is compared exactly, and holds no slash.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f\ufffd]+$(?!\n)
      responses:
        '200':
          description: The lines
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/Export'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
  /v1/webhooks:
    post:
      operationId: createWebhook
      tags:
      - Webhooks
      summary: Add a webhook
      description: It gets the results that come after it. The earlier ones are in `/v1/results`.
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookRequest'
      responses:
        '201':
          description: The webhook, with its secret
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
            Location:
              $ref: '#/components/headers/Location'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewWebhook'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/limit_reached'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
    get:
      operationId: listWebhooks
      tags:
      - Webhooks
      summary: List your webhooks, oldest first
      parameters:
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:[0-9]{1,12})$
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookPage'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - appKey: []
  /v1/webhooks/{webhook_id}:
    get:
      operationId: getWebhook
      tags:
      - Webhooks
      summary: Read a webhook
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
    patch:
      operationId: changeWebhook
      tags:
      - Webhooks
      summary: Change a webhook, or switch it off or on
      description: Pending deliveries go to the new URL.
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookChange'
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
        '400':
          $ref: '#/components/responses/malformed_json.bad_request'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '413':
          $ref: '#/components/responses/too_large'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
    delete:
      operationId: deleteWebhook
      tags:
      - Webhooks
      summary: Delete a webhook, with its deliveries, pending or not
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '204':
          description: Deleted
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
  /v1/webhooks/{webhook_id}/rotate:
    post:
      operationId: rotateWebhookSecret
      tags:
      - Webhooks
      summary: Give a webhook a new secret
      description: For 24 hours, requests also carry a signature made with the old one.
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        required: false
        description: Up to 255 characters, quoted or bare, kept 24 hours. A repeat gets the first reply and acts
          once. An anonymous start needs a random key of 32 characters or more. A sign-up, or the use of a pairing
          code, ignores a shorter one.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewWebhook'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '409':
          $ref: '#/components/responses/limit_reached'
        '422':
          $ref: '#/components/responses/invalid_request.idempotency_key_reused'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
  /v1/webhooks/{webhook_id}/test:
    post:
      operationId: testWebhook
      tags:
      - Webhooks
      summary: Send a webhook one `webhook.test` event
      description: The reply is the attempt, whether or not it succeeded. Nothing is stored or tried again.
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Attempt'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
  /v1/webhooks/{webhook_id}/deliveries:
    get:
      operationId: listDeliveries
      tags:
      - Webhooks
      summary: List a webhook's deliveries, newest first
      description: Only the newest of those that were delivered or have failed are kept, and none longer than its
        result.
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:[0-9]{1,15})$
      - name: status
        in: query
        required: false
        description: Every status if not given.
        schema:
          type: array
          items:
            type: string
            enum:
            - pending
            - delivered
            - failed
        explode: false
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeliveryPage'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - appKey: []
  /v1/webhooks/{webhook_id}/deliveries/{delivery_id}:
    get:
      operationId: getDelivery
      tags:
      - Webhooks
      summary: Read a delivery
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
      - name: delivery_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
  /v1/webhooks/{webhook_id}/deliveries/{delivery_id}/retry:
    post:
      operationId: retryDelivery
      tags:
      - Webhooks
      summary: Send a delivery again now, whatever its status
      description: One that has failed gets one more attempt.
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
      - name: delivery_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '202':
          description: It is due now
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
        '401':
          $ref: '#/components/responses/unauthorized'
        '403':
          $ref: '#/components/responses/forbidden'
        '404':
          $ref: '#/components/responses/not_found'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - appKey: []
  /v1/variants:
    get:
      operationId: listVariants
      tags:
      - Service
      summary: Describe the layouts and options
      parameters:
      - name: limit
        in: query
        required: false
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
      - name: cursor
        in: query
        required: false
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^(?:[0-9]{1,12})$
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Variants'
        '401':
          $ref: '#/components/responses/unauthorized'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
        '414':
          description: '`bad_request`: the URL is too long'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /v1/limits:
    get:
      operationId: getLimits
      tags:
      - Service
      summary: Read this server's limits
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
            RateLimit:
              $ref: '#/components/headers/RateLimit'
            RateLimit-Policy:
              $ref: '#/components/headers/RateLimit-Policy'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Limits'
        '401':
          $ref: '#/components/responses/unauthorized'
        '422':
          $ref: '#/components/responses/invalid_request'
        '429':
          $ref: '#/components/responses/rate_limited'
        '503':
          $ref: '#/components/responses/unavailable'
      security:
      - {}
      - playerToken: []
      - appKey: []
  /healthz:
    get:
      operationId: getHealth
      tags:
      - Service
      summary: Whether the process lives
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
      security: []
  /readyz:
    get:
      operationId: getReadiness
      tags:
      - Service
      summary: Whether Redis answers
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          $ref: '#/components/responses/unavailable'
      security: []
  /metrics:
    get:
      operationId: getMetrics
      tags:
      - Service
      summary: 'Prometheus metrics: this server''s, added up over its workers, and the store''s'
      description: It needs `SCORPION_METRICS_TOKEN` as a bearer token. Where that is not set, only a loopback or
        private address with no forwarding header is answered.
      responses:
        '200':
          description: OK
          headers:
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            text/plain:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/unauthorized'
        '404':
          $ref: '#/components/responses/not_found'
        '503':
          $ref: '#/components/responses/unavailable'
      security: []
components:
  schemas:
    RandomDeal:
      type: object
      properties:
        kind:
          type: string
          enum:
          - random
          - winnable
        difficulty:
          type:
          - string
          - 'null'
          enum:
          - easy
          - medium
          - hard
          - null
          description: Only with `winnable`. Each level is about a third of those deals, by how often careless play
            wins them. An app's players get 403 unless the app has turned `difficulties` on.
      required:
      - kind
      additionalProperties: false
      description: A secret shuffle. `winnable` redraws until the solver has proved a win.
    DailyDeal:
      type: object
      properties:
        kind:
          type: string
          enum:
          - daily
        date:
          type:
          - string
          - 'null'
          description: Today in UTC if not given. It is open while it is that date anywhere.
          pattern: ^(today|[0-9]{4}-[0-9]{2}-[0-9]{2})$
      required:
      - kind
      additionalProperties: false
      description: One secret, winnable deal for each variant and date, under the default options.
    NumberedDeal:
      type: object
      properties:
        kind:
          type: string
          enum:
          - numbered
        number:
          description: '`12,345` and `#ms5` are taken too.'
          type:
          - string
          - integer
          pattern: ^[1-9][0-9]{0,19}$
          minimum: 1
      required:
      - kind
      - number
      additionalProperties: false
      description: The layout of the same game number in PySolFC.
    CustomDeal:
      type: object
      properties:
        kind:
          type: string
          enum:
          - custom
        deck:
          type: array
          minItems: 52
          maxItems: 52
          description: In dealing order. One line of text, such as `KD 3H 10D ...`, is taken too.
          items:
            type: string
      required:
      - deck
      - kind
      additionalProperties: false
    RoundDeal:
      type: object
      properties:
        kind:
          type: string
          enum:
          - tournament
        id:
          type: string
          pattern: ^(?:[0-9a-f]{32})$
        round:
          type:
          - integer
          - 'null'
          minimum: 1
          description: 'If not given: the first unfinished round, else the first unstarted one.'
      required:
      - id
      - kind
      additionalProperties: false
      description: A round of a tournament, under its rules. A round that the player has started gives that same
        game.
    SeriesDeal:
      type: object
      properties:
        kind:
          type: string
          enum:
          - series
        id:
          type: string
          pattern: ^(?:[0-9a-f]{32})$
        round:
          type:
          - integer
          - 'null'
          minimum: 1
          description: 'If not given: the first unfinished round, else the first unstarted one.'
      required:
      - id
      - kind
      additionalProperties: false
      description: 'A round of the series'' open edition. Between editions: 409 `tournament_not_open`.'
    NewGame:
      type: object
      properties:
        variant:
          type:
          - string
          - 'null'
          enum:
          - scorpion
          - scorpion_ii
          - wasp
          - three_blind_mice
          - null
          description: '`scorpion` if not given.'
        reserve:
          type:
          - string
          - 'null'
          enum:
          - when_stuck
          - anytime
          - open
          - null
          description: '`when_stuck` if not given.'
        completed_runs:
          type:
          - string
          - 'null'
          enum:
          - stay
          - clear
          - null
          description: '`stay` if not given.'
        deal:
          description: A random one if not given.
          anyOf:
          - $ref: '#/components/schemas/RandomDeal'
          - $ref: '#/components/schemas/DailyDeal'
          - $ref: '#/components/schemas/NumberedDeal'
          - $ref: '#/components/schemas/CustomDeal'
          - $ref: '#/components/schemas/RoundDeal'
          - $ref: '#/components/schemas/SeriesDeal'
          - type: 'null'
        on_stuck:
          type:
          - string
          - 'null'
          enum:
          - wait
          - end
          - null
          description: '`end` ends a stuck game at once. `wait` if not given.'
        ranked:
          type:
          - boolean
          - 'null'
          description: False keeps a player's game off the boards. A tournament ignores it.
      additionalProperties: false
      description: Every field is optional.
      examples:
      - variant: scorpion
        reserve: anytime
        deal:
          kind: numbered
          number: '1'
    Rules:
      type: object
      properties:
        variant:
          type: string
          enum:
          - scorpion
          - scorpion_ii
          - wasp
          - three_blind_mice
        reserve:
          type: string
          enum:
          - when_stuck
          - anytime
          - open
        completed_runs:
          type: string
          enum:
          - stay
          - clear
      required:
      - completed_runs
      - reserve
      - variant
    Deal:
      type: object
      properties:
        kind:
          type: string
          enum:
          - random
          - winnable
          - daily
          - numbered
          - custom
          - tournament
        number:
          type: string
          description: Of a numbered deal. A string, since 20 digits overflow JavaScript.
        date:
          type: string
          format: date
          description: Of a daily.
        difficulty:
          type: string
          enum:
          - easy
          - medium
          - hard
          description: Of a winnable deal that was asked for by level.
        id:
          type: string
          description: Of a tournament.
        round:
          type: integer
          minimum: 0
          description: In a tournament, from 1.
        series_id:
          type: string
          description: If the tournament is an edition of a series.
        commitment:
          type: string
          description: 'Of a secret deal: the hex SHA-256 of the salt, a colon, and the deck joined by spaces.'
        salt:
          type: string
          description: Once the game is over, and a daily's or a tournament's secrecy is over too.
        deck:
          type: array
          description: In dealing order. It appears when the salt does.
          items:
            type: string
            pattern: ^[A23456789TJQK][CDHS]$
      required:
      - kind
    Column:
      type: object
      properties:
        hidden:
          type: integer
          minimum: 0
          description: How many cards lie face down.
        cards:
          type: array
          description: The face-up cards, deepest first.
          items:
            type: string
            pattern: ^[A23456789TJQK][CDHS]$
      required:
      - cards
      - hidden
    Reserve:
      type: object
      properties:
        count:
          type: integer
          minimum: 0
        cards:
          type: array
          description: Filled only under the `open` rule.
          items:
            type: string
            pattern: ^[A23456789TJQK][CDHS]$
        can_deal:
          type: boolean
      required:
      - can_deal
      - cards
      - count
    LegalMove:
      type: object
      properties:
        type:
          type: string
          enum:
          - move
        card:
          type: string
          pattern: ^[A23456789TJQK][CDHS]$
        from:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Null for the open reserve.
        to:
          type: integer
          minimum: 0
        idle:
          type: boolean
          description: It only shifts cards to an empty column, and never counts as a move that remains.
      required:
      - card
      - from
      - idle
      - to
      - type
      description: It can be posted unchanged, to `/moves` or in `/actions`.
    Moved:
      type: object
      properties:
        type:
          type: string
          enum:
          - moved
        cards:
          type: array
          items:
            type: string
            pattern: ^[A23456789TJQK][CDHS]$
        from:
          type:
          - integer
          - 'null'
          minimum: 0
        to:
          type:
          - integer
          - 'null'
          minimum: 0
        position:
          type: integer
          minimum: 0
          description: 'When an undo returns a card to the open reserve: its index there.'
      required:
      - cards
      - from
      - to
      - type
      description: The cards leave one column's end for another's. Null is the open reserve.
    Flipped:
      type: object
      properties:
        type:
          type: string
          enum:
          - flipped
          - unflipped
        card:
          type: string
          pattern: ^[A23456789TJQK][CDHS]$
        column:
          type: integer
          minimum: 0
      required:
      - card
      - column
      - type
      description: A column's top card turns face up, or face down again.
    Dealt:
      type: object
      properties:
        type:
          type: string
          enum:
          - dealt
          - undealt
        cards:
          type: array
          items:
            type: string
            pattern: ^[A23456789TJQK][CDHS]$
        columns:
          type: array
          items:
            type: integer
            minimum: 0
      required:
      - cards
      - columns
      - type
      description: The reserve's cards land on these columns, one each, or go back.
    Cleared:
      type: object
      properties:
        type:
          type: string
          enum:
          - cleared
          - uncleared
        cards:
          type: array
          items:
            type: string
            pattern: ^[A23456789TJQK][CDHS]$
        column:
          type: integer
          minimum: 0
      required:
      - cards
      - column
      - type
      description: A whole run leaves a column's end, or comes back.
    Reset:
      type: object
      properties:
        type:
          type: string
          enum:
          - reset
      required:
      - type
      description: Redraw the table. Do the same on a type that you do not know, or a skipped version.
    Assists:
      type: object
      properties:
        undos:
          type: integer
          minimum: 0
        hints:
          type: integer
          minimum: 0
        restarts:
          type: integer
          minimum: 0
      required:
      - hints
      - restarts
      - undos
    Game:
      type: object
      properties:
        id:
          type: string
          description: For an anonymous game, this is the right to play it.
        version:
          type: integer
          minimum: 0
          description: Rises by one with every accepted action, undo included.
        status:
          type: string
          enum:
          - playing
          - stuck
          - won
          - lost
          description: Undo can still leave `stuck`. `won` and `lost` are final.
        rules:
          $ref: '#/components/schemas/Rules'
        deal:
          $ref: '#/components/schemas/Deal'
        columns:
          type: array
          items:
            $ref: '#/components/schemas/Column'
        reserve:
          $ref: '#/components/schemas/Reserve'
        completed:
          type: array
          description: The suits whose run is whole.
          items:
            type: string
            enum:
            - C
            - D
            - H
            - S
        legal_moves:
          type: array
          description: Complete, with idle moves last. Empty once the game is over.
          items:
            $ref: '#/components/schemas/LegalMove'
        changes:
          type: array
          description: What leads from the version before to this one, in order.
          items:
            anyOf:
            - $ref: '#/components/schemas/Moved'
            - $ref: '#/components/schemas/Flipped'
            - $ref: '#/components/schemas/Dealt'
            - $ref: '#/components/schemas/Cleared'
            - $ref: '#/components/schemas/Reset'
        score:
          type: integer
          minimum: 0
          description: 0 to 52.
        moves:
          type: integer
          minimum: 0
          description: The moves and the deal in the current line.
        can_undo:
          type: boolean
        can_redo:
          type: boolean
        assists:
          $ref: '#/components/schemas/Assists'
        assists_allowed:
          type: boolean
          description: False in a tournament that allows no undo, redo, restart or hint.
        player_id:
          type:
          - string
          - 'null'
        ranked:
          type: boolean
        on_stuck:
          type: string
          enum:
          - wait
          - end
        end_reason:
          type:
          - string
          - 'null'
          enum:
          - won
          - stuck
          - resigned
          - expired
          - null
        created_at:
          type: string
          format: date-time
        acted_at:
          type: string
          format: date-time
          description: The time of its last action, or else of its start.
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When a ranked or tournament game ends, or any other is deleted, if left alone.
      required:
      - acted_at
      - assists
      - assists_allowed
      - can_redo
      - can_undo
      - changes
      - columns
      - completed
      - created_at
      - deal
      - end_reason
      - expires_at
      - finished_at
      - id
      - legal_moves
      - moves
      - on_stuck
      - player_id
      - ranked
      - reserve
      - rules
      - score
      - status
      - version
      examples:
      - id: 3f9c1d7e5b2a48c6a0e4f8d1b7c3592e6a
        version: 1
        status: playing
        rules:
          variant: scorpion
          reserve: when_stuck
          completed_runs: stay
        deal:
          kind: numbered
          number: '1'
        columns:
        - hidden: 3
          cards:
          - AS
          - 4H
          - TH
          - 8D
          - 7D
          - 8C
        - hidden: 3
          cards:
          - AH
          - AC
          - 8H
          - QS
        - hidden: 3
          cards:
          - 3C
          - 4D
          - 2C
          - 6C
        - hidden: 3
          cards:
          - 4C
          - 7S
          - JH
          - 3D
        - hidden: 0
          cards:
          - 5D
          - 5S
          - 9D
          - 5C
          - 3S
        - hidden: 0
          cards:
          - 7H
          - AD
          - QD
          - TS
          - TD
          - 6D
          - TC
        - hidden: 0
          cards:
          - 7C
          - QC
          - JS
          - QH
          - 4S
          - 8S
          - 6S
        reserve:
          count: 3
          cards: []
          can_deal: false
        completed: []
        legal_moves:
        - type: move
          card: 7C
          from: 6
          to: 0
          idle: false
        - type: move
          card: JS
          from: 6
          to: 1
          idle: false
        - type: move
          card: 5C
          from: 4
          to: 2
          idle: false
        - type: move
          card: 5S
          from: 4
          to: 6
          idle: false
        changes:
        - type: moved
          cards:
          - 7D
          - 8C
          from: 4
          to: 0
        score: 0
        moves: 1
        can_undo: true
        can_redo: false
        assists:
          undos: 0
          hints: 0
          restarts: 0
        assists_allowed: true
        player_id: null
        ranked: false
        on_stuck: wait
        end_reason: null
        created_at: '2026-12-25T09:00:00.000Z'
        acted_at: '2026-12-25T09:00:04.000Z'
        finished_at: null
        expires_at: '2027-01-24T09:00:04.000Z'
    TextTable:
      type: string
      examples:
      - 'Scorpion: playing. Score 0, moves 1, version 1.


        0   1   2   3   4   5   6

        ##  ##  ##  ##  5D  7H  7C

        ##  ##  ##  ##  5S  AD  QC

        ##  ##  ##  ##  9D  QD  JS

        AS  AH  3C  4C  5C  TS  QH

        4H  AC  4D  7S  3S  TD  4S

        TH  8H  2C  JH      6D  8S

        8D  QS  6C  3D      TC  6S

        7D

        8C


        Reserve: ## ## ##

        Moves: 7C to 0, JS to 1, 5C to 2, 5S to 6

        '
    FieldError:
      type: object
      properties:
        pointer:
          type: string
          description: A JSON Pointer into the body; `/name` for a query or path parameter; empty for a header.
        detail:
          type: string
        code:
          type: string
          description: 'Names the sentence, for translating it. More may come. Today one of: invalid, required,
            null, unknown_field, repeated_field, repeated_parameter, unexpected_parameter, too_deep, half_a_character,
            slash_in_id, not_an_object, not_a_list, not_text, not_a_string, not_a_whole_number, not_true_or_false,
            not_a_choice, not_a_date, not_a_card, too_small, out_of_range, rounded_number, too_long, empty, not_one_line,
            not_plain_text, blank, not_a_cursor, not_a_player_id, not_an_app_id, key_length, key_too_short, key_reused,
            not_a_deal_number, rounded_deal_number, no_such_deal, ms_deal_number, wrong_deck, daily_options, future_daily,
            no_such_column, batch_size, after_new_card, no_such_date, date_out_of_range, calendar_range, difficulty_needs_winnable,
            date_needs_period, future_period, too_many_players, not_a_time, time_without_zone, end_in_past, end_before_start,
            tournament_length, no_players, not_a_tournament_id, no_such_round, tournament_rules, not_a_time_zone,
            edition_too_long, start_too_early, not_a_series_id, guest_with_name, preferences_too_large, number_too_large,
            kind_never_changes, no_such_app, no_events, bad_url, private_address.'
          x-english:
            invalid: '{text}'
            required: This field is required.
            'null': This field cannot be null.
            null.item: Field may not be null.
            unknown_field: 'Unknown field. The fields here are: {fields:list}.'
            repeated_field: This field is given twice.
            repeated_parameter: This parameter is given twice.
            unexpected_parameter: This route takes no query parameters.
            unexpected_parameter.use_body: This route takes no query parameters. Its fields go in the body.
            too_deep: A body nests at most {max} levels deep.
            half_a_character: The text holds half of a UTF-16 surrogate pair.
            slash_in_id: An id in a path cannot hold a slash, even as %2F. Spell it another way, as base64url does.
            not_an_object: Expected a JSON object.
            not_an_object.deal: 'Expected an object, such as {{"kind": "random"}}; not {value:given}.'
            not_an_object.preferences: Expected an object, not {value:given}.
            not_a_list: Not a valid list.
            not_a_list.actions: Expected a list of actions, not {value:given}.
            not_text: Expected text, not {value:given}.
            not_a_string: Not a valid string.
            not_a_whole_number: Expected a whole number, not {value:given}.
            not_true_or_false: Expected true or false, not {value:given}.
            not_a_choice: Expected one of {choices:list}; not {value:given}.
            not_a_date: Expected a date as YYYY-MM-DD, or today; not {value:given}.
            not_a_card: 'Expected a card: a rank of A23456789TJQK and a suit of CDHS; not {value:given}.'
            too_small: Must be {min} or more.
            out_of_range: Must be from {min} to {max}.
            rounded_number: A number this large may have been rounded. Send its digits as a string.
            too_long: Must be 1 to {max} characters long.
            too_long.external_id: Length must be between 1 and {max}.
            empty: Must be 1 to {max} characters long.
            not_one_line: Must be one line, without control characters or direction overrides.
            not_plain_text: Must be UTF-8 text without control characters.
            blank: Must have a visible character.
            not_a_cursor: This is not a cursor that the service gave out.
            not_a_player_id: This is not a player id that the service gave out.
            not_an_app_id: This is not an app id that the service gave out.
            key_length: An Idempotency-Key is 1 to {max} characters long.
            key_too_short: An anonymous game needs a random Idempotency-Key of {min} characters or more, since whoever
              repeats the key gets the game.
            key_reused: This Idempotency-Key has been used for another request.
            not_a_deal_number: Expected a deal number, such as 5; not {value:given}.
            rounded_deal_number: The deal number {value:given} has been rounded, as by a spreadsheet. Give every
              digit, as text.
            no_such_deal: Deals are numbered from 1 to {max}.
            ms_deal_number: From {first} on, PySolFC's ms numbers give other layouts than its plain numbers, and
              only the plain ones are dealt here.
            wrong_deck: 'Given more than once: {repeated:cards}. Missing: {missing:cards}.'
            wrong_deck.short: 'A deck has 52 cards, not {count}. Missing: {missing:cards}.'
            wrong_deck.long: 'A deck has 52 cards, not {count}. Given more than once: {repeated:cards}.'
            wrong_deck.both: 'A deck has 52 cards, not {count}. Given more than once: {repeated:cards}. Missing:
              {missing:cards}.'
            daily_options: The daily is played under the default options.
            future_daily: 'That daily has not been dealt yet: today is {today} in UTC.'
            no_such_column: This game's columns are numbered 0 to {max}.
            batch_size: A batch holds 1 to {max} actions.
            after_new_card: In a ranked game, an action that shows a new card must be the last of its batch.
            after_new_card.tournament: In a tournament, an action that shows a new card must be the last of its
              batch.
            no_such_date: There is no such date as {value}.
            date_out_of_range: Dates run from {min} to {max}.
            calendar_range: A calendar runs forwards, over at most {max} days.
            difficulty_needs_winnable: Only a `winnable` deal has a difficulty.
            date_needs_period: A date needs a `period` of day, week or month.
            date_needs_period.season: A date needs a `period` of month.
            future_period: 'That {period} has not begun: today is {today} in UTC.'
            future_period.season: 'That month has not begun: today is {today} in {time_zone}.'
            too_many_players: At most {max} players.
            not_a_time: Expected a time such as 2027-01-04T18:00:00Z; not {value:given}.
            time_without_zone: 'The time {value:given} needs a zone: add Z for UTC, or an offset such as +01:00.'
            end_in_past: This time has already passed.
            end_before_start: The end must come after the start.
            tournament_length: A tournament lasts from {min_seconds} second to {max_days} days.
            no_players: Name a player, or leave this out to let anyone enter.
            not_a_tournament_id: This is not a tournament id that the service gave out.
            no_such_round: This tournament's rounds are numbered 1 to {max}.
            tournament_rules: This tournament is played with {value}. Leave this out.
            not_a_time_zone: Expected a time zone's IANA name, such as Europe/Paris; not {value:given}.
            edition_too_long: An edition that repeats every {every} lasts at most {max:,} seconds.
            start_too_early: A series starts at most one {every} ago.
            not_a_series_id: This is not a series id that the service gave out.
            guest_with_name: A guest has no name. Send a name or `guest`, not both.
            preferences_too_large: Preferences are at most {max} bytes of JSON.
            number_too_large: A number here is too large to keep. Send it as a string.
            kind_never_changes: This player is a {kind}, and a player's kind never changes.
            no_such_app: There is no such app.
            no_events: Name an event, or leave this out for all of them.
            bad_url: This is not a valid URL.
            bad_url.scheme: Must begin with https:// or http://, and name a host.
            bad_url.user: 'Must hold no user or password: the signature shows who is calling.'
            bad_url.fragment: 'Must have no #fragment, which would never be sent.'
            bad_url.port: The port must be from 1 to 65535.
            bad_url.host: The host must be a domain name, or an IP address in its usual form.
            too_long.encoded: Must be at most {max} characters long, once percent-encoded.
            private_address: 'This is not a public address. The operator can allow it: SCORPION_WEBHOOKS_ALLOW_PRIVATE=on.'
        args:
          type: object
          description: The values in the sentence. A `case` tells apart sentences that share a code.
          additionalProperties: true
      required:
      - args
      - code
      - detail
      - pointer
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
          minimum: 400
          maximum: 599
        detail:
          type: string
          description: What went wrong, in words that a player can be shown.
        args:
          type: object
          description: The values in the sentence. A `case` tells apart sentences that share a code. With every
            `detail_code`, and with every 409, whose `reason` or else `code` names the sentence.
          additionalProperties: true
          x-english:
            card_not_visible: The {card:card} is not face up on the table.
            wrong_source: The {card:card} is not in that column.
            same_column: The {card:card} is already in that column.
            does_not_fit: 'The {card:card} does not fit on the {onto:card}: it goes on the {card:above}.'
            does_not_fit.king: 'The {card:card} does not fit on the {onto:card}: it goes in an empty column.'
            king_required: Only a King can move to an empty column.
            no_destination: 'The {card:card} has nowhere to go: no other column ends in the {card:above}.'
            no_destination.king: The {card:card} needs an empty column.
            moves_remain: The reserve is dealt only when no useful move remains.
            reserve_unavailable.open: 'An open reserve is never dealt: move its cards one by one.'
            reserve_unavailable.dealt: The reserve has already been dealt.
            nothing_to_undo: There is nothing to undo.
            nothing_to_redo: There is nothing to redo.
            game_over: This game is over ({end_reason}).
            game_not_over: An analysis waits until the game is over.
            action_limit: A game takes at most {max:,} actions. You can still resign.
            stale_version: The game is at version {version}, not {given}.
            deal_is_secret.solution: A ranked game gives its solution once it is over.
            deal_is_secret.review: A review uses the hidden cards, so it waits until the game is over.
            deal_is_secret.copy: A copy would show the hidden cards, so it waits until the game is over.
            deal_is_secret.daily: A daily stays secret until it closes.
            deal_is_secret.tournament: A tournament's deals stay secret until a minute after it ends.
            assists_forbidden: This tournament allows no undo, redo, restart or hint.
            no_rounds_left: You have played every round of this tournament.
            tournament_not_open.upcoming: This tournament has not started yet.
            tournament_not_open.closed: This tournament is over.
            tournament_not_open.between_editions: No edition of this series is open now.
            tournament_not_open.stopped: This series is over.
            limit_reached.series: An app has at most {max} series running. Stop one first.
            limit_reached.tournaments: A maker has at most {max} tournaments that are not over.
            limit_reached.open_games: A player has at most {max:,} unfinished games. Finish or resign one.
            limit_reached.tokens: A player has at most {max} tokens. Revoke one first.
            limit_reached.rotations: A webhook's secret is rotated at most {max} times in 24 hours.
            limit_reached.webhooks: An app has at most {max} webhooks. Delete one first.
        detail_code:
          type: string
          description: 'With a 401, 403 or 404. Names the sentence, for translating it. More may come. Today one
            of: token_needed, not_a_bearer_token, unknown_token, expired_token, revoked_token, no_such_token, wrong_pairing_code,
            no_such_game, no_such_version, not_your_game, game_is_secret, game_is_kept, apps_do_not_play, difficulties_are_off,
            daily_not_dealt, no_such_player, managed_by_app, no_such_board, no_such_metric, board_not_kept, no_such_tournament,
            no_such_series, name_needed, banned, other_app, other_kind, not_invited, not_the_maker, tournament_is_kept,
            results_are_secret, unknown_app, no_such_webhook, no_such_delivery, no_such_path.'
          x-english:
            token_needed: This needs a player's token or an app's key.
            token_needed.player: This needs a player's token.
            token_needed.app: This needs an app's key.
            token_needed.me: '`me` needs a player''s token.'
            token_needed.for_player: '`player` needs an app''s key.'
            token_needed.tournament: A tournament needs a player's token.
            token_needed.metrics: This needs the operator's token for metrics.
            not_a_bearer_token: 'Send the token as `Authorization: Bearer TOKEN`.'
            unknown_token: This token is not known. It may have been revoked.
            expired_token: This token has expired.
            revoked_token: The token that this Idempotency-Key made has been revoked.
            no_such_token: This player has no such token.
            wrong_pairing_code: This code is wrong, has been used or has lapsed. Ask for a new one.
            no_such_game: There is no such game. It may have been deleted, or left for too long.
            no_such_version: 'The game has no version {given}: it is at {version}.'
            not_your_game: Only the player who started this game may do that.
            game_is_secret.daily: Until its daily closes, this game opens only to its player.
            game_is_secret.tournament: Until a minute after its tournament ends, this game opens only to its player.
            game_is_kept.ranked: A ranked game is kept, since it counts as played. You can resign it.
            game_is_kept.tournament: A tournament game is kept, since it counts as played. You can resign it.
            apps_do_not_play: An app does not play. Use a token of one of its players.
            difficulties_are_off: This player's app has not turned `difficulties` on. Leave the level out.
            daily_not_dealt: 'That daily has not been dealt yet: today is {today} in UTC.'
            no_such_player: There is no such player.
            managed_by_app.rename: This player belongs to an app, and only the app can rename it.
            managed_by_app.delete: This player belongs to an app, and only the app can delete it.
            managed_by_app.tournaments: This player belongs to an app, and only the app can make tournaments.
            no_such_board: There is no such board.
            no_such_metric: The boards are {metrics:list}.
            board_not_kept: This board is no longer kept.
            no_such_tournament: There is no such tournament.
            no_such_series: There is no such series.
            name_needed.to_enter: A guest enters no tournament. Choose a name first.
            name_needed.from_app: A guest enters no tournament. Sign in first.
            name_needed.to_make: A guest makes no tournament. Choose a name first.
            banned: A banned player enters no tournament.
            other_app: This tournament takes only the players of the app that made it.
            other_app.none: An app's players enter only that app's tournaments.
            other_kind: This tournament is for {kind}s, and this player is a {player_kind}.
            not_invited: This tournament takes only the players whom its maker named.
            not_the_maker: Only its maker may delete a tournament.
            not_the_maker.series: Only the app that made a series may stop it.
            tournament_is_kept: A tournament can be deleted only until someone asks for a round.
            tournament_is_kept.edition: An edition of a series cannot be deleted. Stop the series instead.
            results_are_secret: Until a minute after a tournament ends, its results open only to the app that made
              it.
            unknown_app: There is no such app.
            no_such_webhook: This app has no such webhook.
            no_such_delivery: This webhook has no such delivery, or no longer keeps it.
            no_such_path: There is nothing at this path. /docs lists the routes.
            no_such_path.prefix: This path is outside the prefix in SCRIPT_NAME.
        code:
          type: string
          description: 'Stable, for programs. Today one of: malformed_json, bad_request, unauthorized, forbidden,
            not_found, method_not_allowed, illegal_move, moves_remain, reserve_unavailable, nothing_to_undo, nothing_to_redo,
            game_over, game_not_over, action_limit, stale_version, deal_is_secret, assists_forbidden, tournament_not_open,
            no_rounds_left, limit_reached, cursor_expired, precondition_failed, too_large, invalid_request, idempotency_key_reused,
            rate_limited, internal_error, unavailable.'
        reason:
          type: string
          enum:
          - card_not_visible
          - wrong_source
          - same_column
          - does_not_fit
          - king_required
          - no_destination
          description: With `illegal_move`.
        version:
          type: integer
          description: 'With `stale_version`: the current one.'
        index:
          type: integer
          description: 'In a batch: the action that was refused.'
        errors:
          type: array
          description: With every 422.
          items:
            $ref: '#/components/schemas/FieldError'
      required:
      - code
      - detail
      - status
      - title
      - type
      description: RFC 9457. A 4xx has changed nothing. After a 503, repeat the request with its Idempotency-Key.
    CopyRequest:
      type: object
      properties:
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Of the original. 0, the opening layout, if not given.
      additionalProperties: false
      examples:
      - version: 0
    Move:
      type: object
      properties:
        type:
          type: string
          enum:
          - move
        card:
          type: string
          pattern: ^[A23456789TJQK][CDHS]$
        from:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Null for the open reserve.
        to:
          type: integer
          minimum: 0
      required:
      - card
      - from
      - to
      - type
      description: It can be posted unchanged, to `/moves` or in `/actions`.
    DealTaken:
      type: object
      properties:
        type:
          type: string
          enum:
          - deal
      required:
      - type
    StepsTaken:
      type: object
      properties:
        type:
          type: string
          enum:
          - undo
          - redo
        steps:
          type: integer
          minimum: 0
          description: How far it went.
      required:
      - steps
      - type
    OtherAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - restart
          - resign
          - expire
      required:
      - type
      description: '`expire` is the server''s own, when a ranked or tournament game''s time is up.'
    HistoryItem:
      type: object
      properties:
        version:
          type: integer
          minimum: 0
          description: The version that the action led to.
        at:
          type: string
          format: date-time
        action:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - $ref: '#/components/schemas/DealTaken'
          - $ref: '#/components/schemas/StepsTaken'
          - $ref: '#/components/schemas/OtherAction'
        changes:
          type: array
          description: What leads from the version before to this one, in order.
          items:
            anyOf:
            - $ref: '#/components/schemas/Moved'
            - $ref: '#/components/schemas/Flipped'
            - $ref: '#/components/schemas/Dealt'
            - $ref: '#/components/schemas/Cleared'
            - $ref: '#/components/schemas/Reset'
      required:
      - action
      - at
      - changes
      - version
    History:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/HistoryItem'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - version: 1
          at: '2026-12-25T09:00:04.000Z'
          action:
            type: move
            card: 7D
            from: 4
            to: 0
          changes:
          - type: moved
            cards:
            - 7D
            - 8C
            from: 4
            to: 0
        next_cursor: null
    Picture:
      type: string
      examples:
      - <svg xmlns="http://www.w3.org/2000/svg" width="600" height="440" viewBox="0 0 600 440" role="img" font-family="sans-serif"
        font-weight="bold"><title>Scorpion. P…
    MoveRequest:
      type: object
      properties:
        type:
          type:
          - string
          - 'null'
          enum:
          - move
          - null
        card:
          type: string
          description: Such as `TH`. `10h` and `10♥` are taken too.
        to:
          type:
          - integer
          - 'null'
          minimum: 0
          description: 'Without it: onto the card that it fits, else to the first empty column.'
        from:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Checked if given.
        idle:
          type:
          - boolean
          - 'null'
          description: Ignored, so that an item of `legal_moves` can be posted as it is.
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          description: 'If the game is no longer at this version: 409 `stale_version`.'
      required:
      - card
      additionalProperties: false
      examples:
      - card: 7D
        to: 0
    DealRequest:
      type: object
      properties:
        type:
          type:
          - string
          - 'null'
          enum:
          - deal
          - null
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          description: 'If the game is no longer at this version: 409 `stale_version`.'
      additionalProperties: false
      examples:
      - {}
    UndoRequest:
      type: object
      properties:
        type:
          type:
          - string
          - 'null'
          enum:
          - undo
          - null
        steps:
          type:
          - integer
          - 'null'
          minimum: 1
          description: 1 if not given. It goes as far as the line does.
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          description: 'If the game is no longer at this version: 409 `stale_version`.'
      additionalProperties: false
      examples:
      - steps: 1
    RedoRequest:
      type: object
      properties:
        type:
          type:
          - string
          - 'null'
          enum:
          - redo
          - null
        steps:
          type:
          - integer
          - 'null'
          minimum: 1
          description: 1 if not given. It goes as far as the line does.
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          description: 'If the game is no longer at this version: 409 `stale_version`.'
      additionalProperties: false
      examples:
      - steps: 1
    RestartRequest:
      type: object
      properties:
        type:
          type:
          - string
          - 'null'
          enum:
          - restart
          - null
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          description: 'If the game is no longer at this version: 409 `stale_version`.'
      additionalProperties: false
      examples:
      - {}
    ResignRequest:
      type: object
      properties:
        type:
          type:
          - string
          - 'null'
          enum:
          - resign
          - null
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          description: 'If the game is no longer at this version: 409 `stale_version`.'
      additionalProperties: false
      examples:
      - {}
    MoveAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - move
        card:
          type: string
          description: Such as `TH`. `10h` and `10♥` are taken too.
        to:
          type:
          - integer
          - 'null'
          minimum: 0
          description: 'Without it: onto the card that it fits, else to the first empty column.'
        from:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Checked if given.
        idle:
          type:
          - boolean
          - 'null'
          description: Ignored, so that an item of `legal_moves` can be posted as it is.
      required:
      - card
      - type
      additionalProperties: false
    DealAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - deal
      required:
      - type
      additionalProperties: false
    UndoAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - undo
        steps:
          type:
          - integer
          - 'null'
          minimum: 1
          description: 1 if not given. It goes as far as the line does.
      required:
      - type
      additionalProperties: false
    RedoAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - redo
        steps:
          type:
          - integer
          - 'null'
          minimum: 1
          description: 1 if not given. It goes as far as the line does.
      required:
      - type
      additionalProperties: false
    RestartAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - restart
      required:
      - type
      additionalProperties: false
    ResignAction:
      type: object
      properties:
        type:
          type: string
          enum:
          - resign
      required:
      - type
      additionalProperties: false
    BatchRequest:
      type: object
      properties:
        actions:
          type: array
          minItems: 1
          maxItems: 500
          items:
            anyOf:
            - $ref: '#/components/schemas/MoveAction'
            - $ref: '#/components/schemas/DealAction'
            - $ref: '#/components/schemas/UndoAction'
            - $ref: '#/components/schemas/RedoAction'
            - $ref: '#/components/schemas/RestartAction'
            - $ref: '#/components/schemas/ResignAction'
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          description: 'If the game is no longer at this version: 409 `stale_version`.'
      required:
      - actions
      additionalProperties: false
      examples:
      - actions:
        - type: move
          card: 7D
          to: 0
        - type: undo
    VersionRequest:
      type: object
      properties:
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          description: 'If the game is no longer at this version: 409 `stale_version`.'
      additionalProperties: false
      examples:
      - {}
    Hint:
      type: object
      properties:
        version:
          type: integer
          minimum: 0
          description: The version that the hint is for.
        action:
          description: Null when the game is stuck.
          anyOf:
          - $ref: '#/components/schemas/Move'
          - $ref: '#/components/schemas/DealTaken'
          - type: 'null'
        reason:
          type: string
          description: 'What the action does, in a player''s words: "turns up a card in column 2".'
        reason_code:
          type: string
          description: 'Names the sentence, for translating it. More may come. Today one of: wins_game, completes_run,
            turns_up_card, empties_column, uncovers_card, uncovers_card_for, joins_cards, gives_king_column, plays_from_reserve,
            prepares_deal, deals_early, deals_when_stuck, no_useful_move, already_won.'
          x-english:
            wins_game: wins the game
            completes_run: completes the run of {suit:suit}
            turns_up_card: turns up a card in column {column}
            empties_column: empties column {column}
            uncovers_card: uncovers the {card:card}
            uncovers_card_for: uncovers the {onto:card} for the {card:card}
            joins_cards: joins the {card:card} to the {onto:card}
            gives_king_column: gives the {card:card} a column of its own
            plays_from_reserve: brings the {card:card} out of the reserve
            prepares_deal: changes which cards the reserve will land on
            deals_early: deals the reserve now, before other moves
            deals_when_stuck: deals the reserve, as no useful move remains
            no_useful_move: no useful move remains
            already_won: the game is won
        reason_args:
          type: object
          description: The values in the sentence. A `case` tells apart sentences that share a code.
          additionalProperties: true
        win_chance:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: The estimated chance of winning by following the hints, from the cards seen so far. For a
            winnable deal or a daily it also uses that the deal can be won, and its level.
      required:
      - action
      - reason
      - reason_args
      - reason_code
      - version
      - win_chance
      examples:
      - version: 0
        action:
          type: move
          card: 5C
          from: 4
          to: 2
        reason: uncovers the 9 of diamonds for the 8 of diamonds
        reason_code: uncovers_card_for
        reason_args:
          card: 8D
          onto: 9D
        win_chance: 0.016
    Solution:
      type: object
      properties:
        version:
          type: integer
          minimum: 0
          description: The version that the solution starts from.
        verdict:
          type: string
          enum:
          - winnable
          - unwinnable
          - unknown
          description: '`unwinnable` is a proof. `unknown` means that the search''s budget ran out.'
        actions:
          type: array
          description: Post them to `/actions` to win. Empty unless `winnable`.
          items:
            anyOf:
            - $ref: '#/components/schemas/Move'
            - $ref: '#/components/schemas/DealTaken'
      required:
      - actions
      - verdict
      - version
      examples:
      - version: 0
        verdict: unwinnable
        actions: []
    Deck:
      type: object
      properties:
        deck:
          type: array
          description: In dealing order.
          items:
            type: string
            pattern: ^[A23456789TJQK][CDHS]$
      required:
      - deck
      examples:
      - deck:
        - JD
        - 2D
        - 9H
        - JC
        - 5D
        - 7H
        - 7C
        - 5H
        - KD
        - KC
        - 9S
        - 5S
        - AD
        - QC
        - KH
        - 3H
        - 2S
        - KS
        - 9D
        - QD
        - JS
        - AS
        - AH
        - 3C
        - 4C
        - 5C
        - TS
        - QH
        - 4H
        - AC
        - 4D
        - 7S
        - 3S
        - TD
        - 4S
        - TH
        - 8H
        - 2C
        - JH
        - 7D
        - 6D
        - 8S
        - 8D
        - QS
        - 6C
        - 3D
        - 8C
        - TC
        - 6S
        - 9C
        - 2H
        - 6H
    Mistake:
      type: object
      properties:
        version:
          type: integer
          minimum: 0
          description: The version that the action led to.
        move:
          type: integer
          minimum: 0
          description: Its place in the final line, from 1.
        action:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - $ref: '#/components/schemas/DealTaken'
      required:
      - action
      - move
      - version
    WinningLine:
      type: object
      properties:
        version:
          type: integer
          minimum: 0
          description: The version that it starts from.
        actions:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Move'
            - $ref: '#/components/schemas/DealTaken'
      required:
      - actions
      - version
    Review:
      type: object
      properties:
        verdict:
          type: string
          enum:
          - winnable
          - unwinnable
          - unknown
          description: Of the deal. `unwinnable` is a proof. `unknown` means that the search's budget ran out.
        mistake:
          description: The action after which no win was left, if there was one.
          anyOf:
          - $ref: '#/components/schemas/Mistake'
          - type: 'null'
        winning_line:
          description: From just before the mistake; else from the latest table proved winnable. Null if the game
            was won.
          anyOf:
          - $ref: '#/components/schemas/WinningLine'
          - type: 'null'
        exact:
          type: boolean
          description: False when the search's budget left something open.
        summary:
          type: string
          description: All this in a player's words.
        summary_code:
          type: string
          description: 'Names the sentence, for translating it. More may come. Today one of: won, unwinnable, verdict_unknown,
            lost_by_move, lost_by_deal, still_winnable, mistake_unknown.'
          x-english:
            won: The deal could be won, and you won it.
            unwinnable: This deal could not be won, however it was played.
            verdict_unknown: The solver could not tell within its budget whether this deal could be won.
            lost_by_move: The deal could be won. Move {move}, the {card:card} to column {column}, threw the win
              away.
            lost_by_deal: The deal could be won. Move {move}, dealing the reserve, threw the win away.
            still_winnable: The game could still be won when it ended.
            mistake_unknown: The deal could be won, but the solver could not tell within its budget where the win
              was lost.
        summary_args:
          type: object
          description: The values in the sentence. A `case` tells apart sentences that share a code.
          additionalProperties: true
      required:
      - exact
      - mistake
      - summary
      - summary_args
      - summary_code
      - verdict
      - winning_line
      examples:
      - verdict: unwinnable
        mistake: null
        winning_line: null
        exact: true
        summary: This deal could not be won, however it was played.
        summary_code: unwinnable
        summary_args: {}
    AnalysedPlay:
      type: object
      properties:
        version:
          type: integer
          minimum: 0
          description: The version that the play led to.
        action:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - $ref: '#/components/schemas/DealTaken'
        ms:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Since the action before, or the start. Null if both have one time, as after a batch's first.
        choices:
          type: integer
          minimum: 0
          description: How many useful actions there were. One card to several empty columns counts once.
        hint:
          description: Null if the game was stuck.
          anyOf:
          - $ref: '#/components/schemas/Move'
          - $ref: '#/components/schemas/DealTaken'
          - type: 'null'
        matched:
          type: boolean
          description: Whether the play was the hint. Which empty column makes no difference.
        win_chance:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: Before the play, as its hint gives it.
      required:
      - action
      - choices
      - hint
      - matched
      - ms
      - version
      - win_chance
    Analysis:
      type: object
      properties:
        plays:
          type: array
          description: The first 300 moves and deals, undone ones included.
          items:
            $ref: '#/components/schemas/AnalysedPlay'
        decisions:
          type: integer
          minimum: 0
          description: The plays with more than one choice.
        matched:
          type: integer
          minimum: 0
          description: How many of the decisions were the hint.
        truncated:
          type: boolean
          description: Whether the game had more plays.
      required:
      - decisions
      - matched
      - plays
      - truncated
      examples:
      - plays:
        - version: 1
          action:
            type: move
            card: 7D
            from: 4
            to: 0
          ms: 4000
          choices: 5
          hint:
            type: move
            card: 5C
            from: 4
            to: 2
          matched: false
          win_chance: 0.016
        decisions: 1
        matched: 0
        truncated: false
    EventStream:
      type: string
      examples:
      - 'id: 1

        data: {"id":"3f9c1d7e5b2a48c6a0e4f8d1b7c3592e6a","version":1,"status":"playing","rules":{"variant":"scorpion","reserve":"when_stuck","completed_runs":"stay"},"deal":{"kind":"numbered","number":"1"},"columns":[{"hidden":3,"cards":["AS","4H","TH","8D","7D","8C"]},{"hidden":3,"cards":["AH","AC","8H","QS"]},{"hidden":3,"cards":["3C","4D","2C","6C"]},{"hidden":3,"cards":["4C","7S","JH","3D"]},{"hidden":0,"cards":["5D","5S","9D","5C","3S"]},{"hidden":0,"cards":["7H","AD","QD","TS","TD","6D","TC"]},{"hidden":0,"cards":["7C","QC","JS","QH","4S","8S","6S"]}],"reserve":{"count":3,"cards":[],"can_deal":false},"completed":[],"legal_moves":[{"type":"move","card":"7C","from":6,"to":0,"idle":false},{"type":"move","card":"JS","from":6,"to":1,"idle":false},{"type":"move","card":"5C","from":4,"to":2,"idle":false},{"type":"move","card":"5S","from":4,"to":6,"idle":false}],"changes":[{"type":"moved","cards":["7D","8C"],"from":4,"to":0}],"score":0,"moves":1,"can_undo":true,"can_redo":false,"assists":{"undos":0,"hints":0,"restarts":0},"assists_allowed":true,"player_id":null,"ranked":false,"on_stuck":"wait","end_reason":null,"created_at":"2026-12-25T09:00:00.000Z","acted_at":"2026-12-25T09:00:04.000Z","finished_at":null,"expires_at":"2027-01-24T09:00:04.000Z"}


        : heartbeat


        '
    SignUp:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 40
          description: Required, except of a guest. In any script. It need not be unique.
        kind:
          type:
          - string
          - 'null'
          enum:
          - human
          - bot
          - null
          description: '`human` if not given. It never changes.'
        guest:
          type:
          - boolean
          - 'null'
          description: True makes a player with no name yet, who stands on no board.
      additionalProperties: false
      examples:
      - name: Example
        kind: human
    NewPlayer:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
          description: 'Text that a user wrote: never insert it as HTML.'
        kind:
          type: string
          enum:
          - human
          - bot
        guest:
          type: boolean
          description: Whether the player has no name yet. `name` then reads `Guest`.
        created_at:
          type: string
          format: date-time
        preferences:
          type: object
          description: Private, for front ends to keep in step.
          additionalProperties: true
        managed_by_app:
          type: boolean
          description: Whether an app made this player. Then only the app can rename or delete it.
        token:
          type: string
          description: 'Shown this once: only its hash is kept. Send it as `Authorization: Bearer`.'
      required:
      - created_at
      - guest
      - id
      - kind
      - managed_by_app
      - name
      - preferences
      - token
      examples:
      - id: 3f6b0a92c4d8e17f53a9b2c06d
        name: Example
        kind: human
        guest: false
        created_at: '2026-12-25T09:00:00.000Z'
        preferences:
          deck: four_colour
        managed_by_app: true
        token: sp_3f000000000000000000000000000000000000000000000000
    Profile:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
          description: 'Text that a user wrote: never insert it as HTML.'
        kind:
          type: string
          enum:
          - human
          - bot
        guest:
          type: boolean
          description: Whether the player has no name yet. `name` then reads `Guest`.
        created_at:
          type: string
          format: date-time
        preferences:
          type: object
          description: Private, for front ends to keep in step.
          additionalProperties: true
        managed_by_app:
          type: boolean
          description: Whether an app made this player. Then only the app can rename or delete it.
      required:
      - created_at
      - guest
      - id
      - kind
      - managed_by_app
      - name
      - preferences
      examples:
      - id: 3f6b0a92c4d8e17f53a9b2c06d
        name: Example
        kind: human
        guest: false
        created_at: '2026-12-25T09:00:00.000Z'
        preferences:
          deck: four_colour
        managed_by_app: true
    ProfileChange:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 40
          description: Makes a guest a full player.
        preferences:
          type:
          - object
          - 'null'
          description: Replaces the stored object.
          additionalProperties: true
      additionalProperties: false
      examples:
      - preferences:
          deck: four_colour
    PreferencesPatch:
      type: object
      properties: {}
      additionalProperties: true
      description: 'An RFC 7396 merge patch: objects merge, null removes a key, and any other value replaces.'
      examples:
      - deck: four_colour
        sound: null
    Preferences:
      type: object
      properties: {}
      additionalProperties: true
      description: Any JSON object.
      examples:
      - deck: four_colour
    Player:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
          description: 'Text that a user wrote: never insert it as HTML.'
        kind:
          type: string
          enum:
          - human
          - bot
        guest:
          type: boolean
          description: Whether the player has no name yet. `name` then reads `Guest`.
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - guest
      - id
      - kind
      - name
      examples:
      - id: 3f6b0a92c4d8e17f53a9b2c06d
        name: Example
        kind: human
        guest: false
        created_at: '2026-12-25T09:00:00.000Z'
    NewTokenRequest:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 40
          description: To tell devices apart.
        expires_in:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 315360000
          description: In seconds. Without it, the token lasts until it is revoked.
      additionalProperties: false
      examples:
      - name: Phone
        expires_in: 86400
    NewToken:
      type: object
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Null if it never expires.
        token:
          type: string
          description: 'Shown this once: only its hash is kept. Send it as `Authorization: Bearer`.'
        player_id:
          type: string
      required:
      - created_at
      - expires_at
      - id
      - name
      - player_id
      - token
      examples:
      - id: c81e728d9d4c2f63
        name: Phone
        created_at: '2026-12-25T09:00:00.000Z'
        expires_at: '2026-12-26T09:00:00.000Z'
        token: sp_3f000000000000000000000000000000000000000000000000
        player_id: 3f6b0a92c4d8e17f53a9b2c06d
    Token:
      type: object
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Null if it never expires.
        current:
          type: boolean
          description: Whether this request was made with it.
      required:
      - created_at
      - current
      - expires_at
      - id
      - name
    TokenPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Token'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - id: c81e728d9d4c2f63
          name: Phone
          created_at: '2026-12-25T09:00:00.000Z'
          expires_at: '2026-12-26T09:00:00.000Z'
          current: true
        next_cursor: null
    PairingRequest:
      type: object
      properties: {}
      additionalProperties: false
      examples:
      - {}
    Pairing:
      type: object
      properties:
        code:
          type: string
          description: 8 of 23456789ACDEFHJKMNPQRTVWXY. Whoever has it can become this player.
        expires_at:
          type: string
          format: date-time
      required:
      - code
      - expires_at
      examples:
      - code: K7M2XQ9D
        expires_at: '2026-12-25T09:10:00.000Z'
    Redemption:
      type: object
      properties:
        code:
          type: string
          description: As it was typed. Case, spaces and dashes do not matter.
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 40
          description: To tell devices apart.
      required:
      - code
      additionalProperties: false
      examples:
      - code: k7m2-xq9d
        name: Phone
    GamePage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Game'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - id: 3f9c1d7e5b2a48c6a0e4f8d1b7c3592e6a
          version: 1
          status: playing
          rules:
            variant: scorpion
            reserve: when_stuck
            completed_runs: stay
          deal:
            kind: daily
            date: '2026-12-25'
            commitment: 8a71ff1d8bad01187ad953106a7399927438470434668218829aba800fdb5f20
          columns:
          - hidden: 3
            cards:
            - AS
            - 4H
            - TH
            - 8D
            - 7D
            - 8C
          - hidden: 3
            cards:
            - AH
            - AC
            - 8H
            - QS
          - hidden: 3
            cards:
            - 3C
            - 4D
            - 2C
            - 6C
          - hidden: 3
            cards:
            - 4C
            - 7S
            - JH
            - 3D
          - hidden: 0
            cards:
            - 5D
            - 5S
            - 9D
            - 5C
            - 3S
          - hidden: 0
            cards:
            - 7H
            - AD
            - QD
            - TS
            - TD
            - 6D
            - TC
          - hidden: 0
            cards:
            - 7C
            - QC
            - JS
            - QH
            - 4S
            - 8S
            - 6S
          reserve:
            count: 3
            cards: []
            can_deal: false
          completed: []
          legal_moves:
          - type: move
            card: 7C
            from: 6
            to: 0
            idle: false
          - type: move
            card: JS
            from: 6
            to: 1
            idle: false
          - type: move
            card: 5C
            from: 4
            to: 2
            idle: false
          - type: move
            card: 5S
            from: 4
            to: 6
            idle: false
          changes:
          - type: moved
            cards:
            - 7D
            - 8C
            from: 4
            to: 0
          score: 0
          moves: 1
          can_undo: true
          can_redo: false
          assists:
            undos: 0
            hints: 0
            restarts: 0
          assists_allowed: true
          player_id: 3f6b0a92c4d8e17f53a9b2c06d
          ranked: true
          on_stuck: wait
          end_reason: null
          created_at: '2026-12-25T09:00:00.000Z'
          acted_at: '2026-12-25T09:00:04.000Z'
          finished_at: null
          expires_at: '2026-12-26T12:00:00.000Z'
        next_cursor: null
    DailyTry:
      type: object
      properties:
        date:
          type: string
          format: date
        variant:
          type: string
          enum:
          - scorpion
          - scorpion_ii
          - wasp
          - three_blind_mice
        solved:
          type: boolean
          description: Whether any game of this daily was won, ranked or not.
        ranked:
          type: boolean
        as_guest:
          type: boolean
          description: Whether it is off the daily's board, because its guest was named under a release before 2.0.0.
        game_id:
          type:
          - string
          - 'null'
        status:
          type:
          - string
          - 'null'
          enum:
          - playing
          - stuck
          - won
          - lost
          - null
        score:
          type:
          - integer
          - 'null'
          minimum: 0
        moves:
          type:
          - integer
          - 'null'
          minimum: 0
      required:
      - as_guest
      - date
      - game_id
      - moves
      - ranked
      - score
      - solved
      - status
      - variant
      description: The first try at one daily. If it was unranked and has been deleted, the game's fields are null.
    Calendar:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/DailyTry'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - date: '2026-12-25'
          variant: scorpion
          solved: false
          ranked: true
          as_guest: false
          game_id: 3f9c1d7e5b2a48c6a0e4f8d1b7c3592e6a
          status: lost
          score: 0
          moves: 1
        next_cursor: null
    Totals:
      type: object
      properties:
        played:
          type: integer
          minimum: 0
          description: A ranked game counts from the moment that it starts.
        wins:
          type: integer
          minimum: 0
        win_rate:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: 0 before the first game.
        best_score:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Of a finished game.
        fewest_moves:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a win.
        fastest_win_ms:
          type:
          - integer
          - 'null'
          minimum: 0
        current_streak:
          type: integer
          minimum: 0
          description: In the order of starting. A game that is not yet won counts as not won.
        best_streak:
          type: integer
          minimum: 0
      required:
      - best_score
      - best_streak
      - current_streak
      - fastest_win_ms
      - fewest_moves
      - played
      - win_rate
      - wins
    VariantTotals:
      type: object
      properties:
        scorpion:
          $ref: '#/components/schemas/Totals'
        scorpion_ii:
          $ref: '#/components/schemas/Totals'
        wasp:
          $ref: '#/components/schemas/Totals'
        three_blind_mice:
          $ref: '#/components/schemas/Totals'
      required:
      - scorpion
      - scorpion_ii
      - three_blind_mice
      - wasp
    Stats:
      type: object
      properties:
        played:
          type: integer
          minimum: 0
          description: A ranked game counts from the moment that it starts.
        wins:
          type: integer
          minimum: 0
        win_rate:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: 0 before the first game.
        best_score:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Of a finished game.
        fewest_moves:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In a win.
        fastest_win_ms:
          type:
          - integer
          - 'null'
          minimum: 0
        current_streak:
          type: integer
          minimum: 0
          description: In the order of starting. A game that is not yet won counts as not won.
        best_streak:
          type: integer
          minimum: 0
        variants:
          $ref: '#/components/schemas/VariantTotals'
      required:
      - best_score
      - best_streak
      - current_streak
      - fastest_win_ms
      - fewest_moves
      - played
      - variants
      - win_rate
      - wins
      examples:
      - played: 1
        wins: 0
        win_rate: 0.0
        best_score: 0
        fewest_moves: null
        fastest_win_ms: null
        current_streak: 0
        best_streak: 0
        variants:
          scorpion:
            played: 1
            wins: 0
            win_rate: 0.0
            best_score: 0
            fewest_moves: null
            fastest_win_ms: null
            current_streak: 0
            best_streak: 0
          scorpion_ii:
            played: 0
            wins: 0
            win_rate: 0.0
            best_score: null
            fewest_moves: null
            fastest_win_ms: null
            current_streak: 0
            best_streak: 0
          wasp:
            played: 0
            wins: 0
            win_rate: 0.0
            best_score: null
            fewest_moves: null
            fastest_win_ms: null
            current_streak: 0
            best_streak: 0
          three_blind_mice:
            played: 0
            wins: 0
            win_rate: 0.0
            best_score: null
            fewest_moves: null
            fastest_win_ms: null
            current_streak: 0
            best_streak: 0
    Achievement:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        description:
          type: string
      required:
      - description
      - id
      - name
    AchievementPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Achievement'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - id: first_win
          name: First Sting
          description: Win a game.
        next_cursor: null
    EarnedAchievement:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        description:
          type: string
        earned_at:
          type: string
          format: date-time
        game_id:
          type: string
      required:
      - description
      - earned_at
      - game_id
      - id
      - name
    EarnedPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/EarnedAchievement'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - id: first_win
          name: First Sting
          description: Win a game.
          earned_at: '2026-12-25T09:00:00.000Z'
          game_id: 3f9c1d7e5b2a48c6a0e4f8d1b7c3592e6a
        next_cursor: null
    Export:
      type: string
      examples:
      - '{"type":"player","id":"3f6b0a92c4d8e17f53a9b2c06d","name":"Example","kind":"human","guest":false,"created_at":"2026-12-25T09:00:00.000Z","preferences":{"deck":"four_colour"},"managed_by_app":true}

        …'
    BoardPlayer:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
          description: 'Text that a user wrote: never insert it as HTML.'
        kind:
          type: string
          enum:
          - human
          - bot
        external_id:
          type: string
          description: Only for the key of this player's app.
      required:
      - id
      - kind
      - name
    BoardRow:
      type: object
      properties:
        rank:
          type: integer
          minimum: 0
          description: From 1. Players who are level in everything share one.
        player:
          $ref: '#/components/schemas/BoardPlayer'
        won:
          type: boolean
        score:
          type: integer
          minimum: 0
        moves:
          type: integer
          minimum: 0
        duration_ms:
          type: integer
          minimum: 0
        finished_at:
          type: string
          format: date-time
        game_id:
          type: string
        reached_at:
          type: string
          format: date-time
        wins:
          type: integer
          minimum: 0
        played:
          type: integer
          minimum: 0
        win_rate:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: '`wins` over `played`.'
        lower_bound:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: The lower end of the 95% Wilson interval.
      required:
      - player
      - rank
      description: '`best_game` and the daily give `won` to `game_id`; `wins` gives `wins` and `reached_at`; `win_rate`
        gives `wins` to `lower_bound`.'
    Period:
      type: object
      properties:
        start:
          type:
          - string
          - 'null'
          format: date-time
          description: Null for `all`.
        end:
          type:
          - string
          - 'null'
          format: date-time
          description: The first moment after it. Null for `all`.
        final:
          type: boolean
          description: Every result is in. docs/reference/players.md says what can still change the board.
      required:
      - end
      - final
      - start
    Board:
      type: object
      properties:
        metric:
          type: string
          enum:
          - best_game
          - wins
          - win_rate
        items:
          type: array
          items:
            $ref: '#/components/schemas/BoardRow'
        next_cursor:
          type:
          - string
          - 'null'
        total:
          type: integer
          minimum: 0
          description: The players on the whole board.
        winners:
          type: integer
          minimum: 0
          description: 'Of a daily: how many on the board have won it.'
        period:
          $ref: '#/components/schemas/Period'
      required:
      - items
      - metric
      - next_cursor
      - period
      - total
      examples:
      - metric: best_game
        items:
        - rank: 1
          player:
            id: 3f6b0a92c4d8e17f53a9b2c06d
            name: Example
            kind: human
          won: false
          score: 0
          moves: 1
          duration_ms: 9000
          finished_at: '2026-12-25T09:00:09.000Z'
          game_id: 3f9c1d7e5b2a48c6a0e4f8d1b7c3592e6a
        next_cursor: null
        total: 1
        period:
          start: '2026-12-24T10:00:00.000Z'
          end: '2026-12-26T12:00:00.000Z'
          final: false
        winners: 0
    DailyEntry:
      type: object
      properties:
        try:
          description: At this date.
          anyOf:
          - $ref: '#/components/schemas/DailyTry'
          - type: 'null'
        rank:
          type:
          - integer
          - 'null'
          minimum: 0
          description: On the board of the player's app, or else the public one. Null while not on it.
        players:
          type: integer
          minimum: 0
          description: On that board.
        played:
          type: integer
          minimum: 0
        won:
          type: integer
          minimum: 0
        current_streak:
          type: integer
          minimum: 0
          description: Dates won in a row. A date breaks it only once it has closed.
        best_streak:
          type: integer
          minimum: 0
      required:
      - best_streak
      - current_streak
      - played
      - players
      - rank
      - try
      - won
      description: The counts and streaks are over all dates of this variant, by ranked tries.
    Daily:
      type: object
      properties:
        date:
          type: string
          format: date
        rules:
          $ref: '#/components/schemas/Rules'
        commitment:
          type: string
          description: Every game of this daily carries the same one.
        starts_at:
          type: string
          format: date-time
          description: It is open while it is this date anywhere. Under releases before 2.0.0, in UTC.
        ends_at:
          type: string
          format: date-time
          description: A ranked game of this daily ends then, and its secrecy.
        me:
          description: Only for a player or a guest. It never lags.
          $ref: '#/components/schemas/DailyEntry'
      required:
      - commitment
      - date
      - ends_at
      - rules
      - starts_at
      examples:
      - date: '2026-12-25'
        rules:
          variant: scorpion
          reserve: when_stuck
          completed_runs: stay
        commitment: 8a71ff1d8bad01187ad953106a7399927438470434668218829aba800fdb5f20
        starts_at: '2026-12-24T10:00:00.000Z'
        ends_at: '2026-12-26T12:00:00.000Z'
    TournamentDealRequest:
      type: object
      properties:
        kind:
          type:
          - string
          - 'null'
          enum:
          - winnable
          - random
          - null
          description: '`winnable` if not given.'
        difficulty:
          type:
          - string
          - 'null'
          enum:
          - easy
          - medium
          - hard
          - null
          description: Only with `winnable`.
      additionalProperties: false
      description: Nobody chooses or sees the cards, the maker included.
    NewTournament:
      type: object
      properties:
        variant:
          type:
          - string
          - 'null'
          enum:
          - scorpion
          - scorpion_ii
          - wasp
          - three_blind_mice
          - null
          description: '`scorpion` if not given.'
        reserve:
          type:
          - string
          - 'null'
          enum:
          - when_stuck
          - anytime
          - open
          - null
          description: '`when_stuck` if not given.'
        completed_runs:
          type:
          - string
          - 'null'
          enum:
          - stay
          - clear
          - null
          description: '`stay` if not given.'
        name:
          type: string
          minLength: 1
          maxLength: 80
        rounds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: How many deals. 5 if not given.
        deal:
          anyOf:
          - $ref: '#/components/schemas/TournamentDealRequest'
          - type: 'null'
        assists:
          type:
          - string
          - 'null'
          enum:
          - none
          - allowed
          - null
          description: '`none`, the default, refuses undo, redo, restart and hints.'
        kind:
          type:
          - string
          - 'null'
          enum:
          - human
          - bot
          - any
          - null
          description: Who may enter. `human` if not given.
        time_limit:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 7948800
          description: In seconds. A game expires that long after its start, if the end does not come first.
        players:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 200
          description: Only these players may enter. Name yourself too, if you mean to play.
          items:
            type: string
            pattern: ^(?:[0-9a-f]{26})$
        ends_at:
          type: string
          format: date-time
          description: From 1 second to 92 days after the start.
        starts_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Now if not given.
      required:
      - ends_at
      - name
      additionalProperties: false
      examples:
      - name: Weekend cup
        ends_at: '2026-12-28T00:00:00.000Z'
        rounds: 3
    TournamentDeal:
      type: object
      properties:
        kind:
          type: string
          enum:
          - winnable
          - random
        difficulty:
          type: string
          enum:
          - easy
          - medium
          - hard
      required:
      - kind
    Entry:
      type: object
      properties:
        rounds_started:
          type: integer
          minimum: 0
        rounds_finished:
          type: integer
          minimum: 0
        wins:
          type: integer
          minimum: 0
      required:
      - rounds_finished
      - rounds_started
      - wins
    Tournament:
      type: object
      properties:
        variant:
          type: string
          enum:
          - scorpion
          - scorpion_ii
          - wasp
          - three_blind_mice
        reserve:
          type: string
          enum:
          - when_stuck
          - anytime
          - open
        completed_runs:
          type: string
          enum:
          - stay
          - clear
        name:
          type: string
          description: 'Text that a user wrote: never insert it as HTML.'
        rounds:
          type: integer
          minimum: 0
        deal:
          $ref: '#/components/schemas/TournamentDeal'
        assists:
          type: string
          enum:
          - none
          - allowed
        kind:
          type: string
          enum:
          - human
          - bot
          - any
        time_limit:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Of each game, in seconds.
        players:
          type:
          - array
          - 'null'
          description: Only for the maker. Null if entry is not limited.
          items:
            type: string
        id:
          type: string
          description: 'Unguessable: whoever has it may read the tournament.'
        status:
          type: string
          enum:
          - upcoming
          - open
          - closed
          - final
          description: '`closed` from `ends_at`, and `final` once every result is in.'
        starts_at:
          type: string
          format: date-time
        ends_at:
          type: string
          format: date-time
        series_id:
          type: string
          description: Of an edition.
        edition:
          type: integer
          minimum: 0
          description: Its number in its series, from 1.
        entrants:
          type: integer
          minimum: 0
          description: It may lag a moment.
        me:
          description: Only for an entrant. It never lags.
          $ref: '#/components/schemas/Entry'
        barred:
          type: string
          description: Why the caller cannot enter, even after choosing a name. Only `GET /v1/tournaments/{id}`
            gives it. Without a token, why a person who signed up could not.
        barred_code:
          type: string
          description: The `detail_code` of the 403 that entering would get.
        barred_args:
          type: object
          description: The values in the sentence. A `case` tells apart sentences that share a code.
          additionalProperties: true
        created_at:
          type: string
          format: date-time
      required:
      - assists
      - completed_runs
      - created_at
      - deal
      - ends_at
      - entrants
      - id
      - kind
      - name
      - reserve
      - rounds
      - starts_at
      - status
      - time_limit
      - variant
      examples:
      - variant: scorpion
        reserve: when_stuck
        completed_runs: stay
        name: Weekend cup
        rounds: 5
        deal:
          kind: winnable
        assists: none
        kind: human
        time_limit: null
        id: c2a7e90b4d1f6385a9e07c4b2d8f1356
        status: open
        starts_at: '2026-12-25T09:00:00.000Z'
        ends_at: '2026-12-27T09:00:00.000Z'
        entrants: 1
        created_at: '2026-12-25T09:00:00.000Z'
        me:
          rounds_started: 1
          rounds_finished: 1
          wins: 0
    TournamentPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Tournament'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - variant: scorpion
          reserve: when_stuck
          completed_runs: stay
          name: Weekend cup
          rounds: 5
          deal:
            kind: winnable
          assists: none
          kind: human
          time_limit: null
          id: c2a7e90b4d1f6385a9e07c4b2d8f1356
          status: open
          starts_at: '2026-12-25T09:00:00.000Z'
          ends_at: '2026-12-27T09:00:00.000Z'
          entrants: 1
          created_at: '2026-12-25T09:00:00.000Z'
          me:
            rounds_started: 1
            rounds_finished: 1
            wins: 0
        next_cursor: null
    TournamentRow:
      type: object
      properties:
        rank:
          type: integer
          minimum: 0
          description: From 1. Players who are level in `wins`, `score`, `moves` and `duration_ms` share one.
        player:
          $ref: '#/components/schemas/BoardPlayer'
        wins:
          type: integer
          minimum: 0
        played:
          type: integer
          minimum: 0
          description: Rounds started.
        playing:
          type: integer
          minimum: 0
          description: How many of those are not yet over, if any. It is not in the CSV.
        score:
          type: integer
          minimum: 0
          description: Summed over finished games.
        moves:
          type: integer
          minimum: 0
          description: Summed over wins.
        duration_ms:
          type: integer
          minimum: 0
          description: Summed over wins.
      required:
      - duration_ms
      - moves
      - played
      - player
      - rank
      - score
      - wins
    TournamentBoard:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/TournamentRow'
        next_cursor:
          type:
          - string
          - 'null'
        total:
          type: integer
          minimum: 0
          description: The players on the whole board.
        winners:
          type: integer
          minimum: 0
          description: How many of them have won a game.
        period:
          $ref: '#/components/schemas/Period'
      required:
      - items
      - next_cursor
      - period
      - total
      - winners
      examples:
      - items:
        - rank: 1
          player:
            id: 3f6b0a92c4d8e17f53a9b2c06d
            name: Example
            kind: human
            external_id: user-42
          wins: 0
          played: 1
          score: 0
          moves: 0
          duration_ms: 0
        next_cursor: null
        total: 1
        period:
          start: '2026-12-25T09:00:00.000Z'
          end: '2026-12-27T09:00:00.000Z'
          final: false
        winners: 0
    Spreadsheet:
      type: string
      examples:
      - "rank,player.id,player.name,player.kind,wins,played,score,moves,duration_ms\r\n…"
    DealName:
      type: object
      properties:
        kind:
          type: string
          enum:
          - random
          - winnable
          - daily
          - numbered
          - custom
          - tournament
        number:
          type: string
          description: Of a numbered deal. A string, since 20 digits overflow JavaScript.
        date:
          type: string
          format: date
          description: Of a daily.
        difficulty:
          type: string
          enum:
          - easy
          - medium
          - hard
          description: Of a winnable deal that was asked for by level.
        id:
          type: string
          description: Of a tournament.
        round:
          type: integer
          minimum: 0
          description: In a tournament, from 1.
        series_id:
          type: string
          description: If the tournament is an edition of a series.
      required:
      - kind
    TournamentResult:
      type: object
      properties:
        game_id:
          type: string
        player_id:
          type: string
        rules:
          $ref: '#/components/schemas/Rules'
        deal:
          $ref: '#/components/schemas/DealName'
        ranked:
          type: boolean
          description: False for a tournament's game, which counts on its board alone.
        clean:
          type: boolean
          description: A ranked or tournament game with no assist. Any other may be a copy, or played from its solution.
        status:
          type: string
          enum:
          - won
          - lost
        end_reason:
          type: string
          enum:
          - won
          - stuck
          - resigned
          - expired
        score:
          type: integer
          minimum: 0
        moves:
          type: integer
          minimum: 0
        assists:
          $ref: '#/components/schemas/Assists'
        duration_ms:
          type: integer
          minimum: 0
        created_at:
          type: string
          format: date-time
        finished_at:
          type: string
          format: date-time
        external_id:
          type: string
          description: Only for the key of the app that made the tournament.
        excluded:
          type: boolean
          description: Whether the player is excluded now. Only for the key of the app that made the tournament.
      required:
      - assists
      - clean
      - created_at
      - deal
      - duration_ms
      - end_reason
      - finished_at
      - game_id
      - moves
      - player_id
      - ranked
      - rules
      - score
      - status
    TournamentResultPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/TournamentResult'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - game_id: 3f9c1d7e5b2a48c6a0e4f8d1b7c3592e6a
          player_id: 3f6b0a92c4d8e17f53a9b2c06d
          rules:
            variant: scorpion
            reserve: when_stuck
            completed_runs: stay
          deal:
            kind: tournament
            id: c2a7e90b4d1f6385a9e07c4b2d8f1356
            round: 1
          ranked: false
          clean: true
          status: lost
          end_reason: resigned
          score: 0
          moves: 1
          assists:
            undos: 0
            hints: 0
            restarts: 0
          duration_ms: 9000
          created_at: '2026-12-25T09:00:00.000Z'
          finished_at: '2026-12-25T09:00:09.000Z'
          external_id: user-42
          excluded: false
        next_cursor: null
    NewSeries:
      type: object
      properties:
        variant:
          type:
          - string
          - 'null'
          enum:
          - scorpion
          - scorpion_ii
          - wasp
          - three_blind_mice
          - null
          description: '`scorpion` if not given.'
        reserve:
          type:
          - string
          - 'null'
          enum:
          - when_stuck
          - anytime
          - open
          - null
          description: '`when_stuck` if not given.'
        completed_runs:
          type:
          - string
          - 'null'
          enum:
          - stay
          - clear
          - null
          description: '`stay` if not given.'
        name:
          type: string
          minLength: 1
          maxLength: 80
        rounds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: How many deals. 5 if not given.
        deal:
          anyOf:
          - $ref: '#/components/schemas/TournamentDealRequest'
          - type: 'null'
        assists:
          type:
          - string
          - 'null'
          enum:
          - none
          - allowed
          - null
          description: '`none`, the default, refuses undo, redo, restart and hints.'
        kind:
          type:
          - string
          - 'null'
          enum:
          - human
          - bot
          - any
          - null
          description: Who may enter. `human` if not given.
        time_limit:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 7948800
          description: In seconds. A game expires that long after its start, if the end does not come first.
        players:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 200
          description: Only these players may enter. Name yourself too, if you mean to play.
          items:
            type: string
            pattern: ^(?:[0-9a-f]{26})$
        every:
          type: string
          enum:
          - day
          - week
          - month
        time_zone:
          type:
          - string
          - 'null'
          description: An IANA name. `UTC` if not given.
          example: Europe/Paris
        starts_at:
          type:
          - string
          - 'null'
          format: date-time
          description: 'Of the first edition, at most one period ago. Later ones start at the same local time. If
            not given: the start of the current day, ISO week or month there or, with a `duration`, now.'
        duration:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2678400
          description: In seconds, up to one period. An edition ends no later than the next one starts.
      required:
      - every
      - name
      additionalProperties: false
      examples:
      - name: Daily
        every: day
        time_zone: Europe/Paris
        rounds: 1
    SeriesEntry:
      type: object
      properties:
        played:
          type: integer
          minimum: 0
          description: Editions.
        won:
          type: integer
          minimum: 0
          description: Editions in which any round was won.
        current_streak:
          type: integer
          minimum: 0
          description: Editions won in a row. An edition breaks it only once it has closed.
        best_streak:
          type: integer
          minimum: 0
      required:
      - best_streak
      - current_streak
      - played
      - won
    Series:
      type: object
      properties:
        variant:
          type: string
          enum:
          - scorpion
          - scorpion_ii
          - wasp
          - three_blind_mice
        reserve:
          type: string
          enum:
          - when_stuck
          - anytime
          - open
        completed_runs:
          type: string
          enum:
          - stay
          - clear
        name:
          type: string
          description: 'Text that a user wrote: never insert it as HTML.'
        rounds:
          type: integer
          minimum: 0
        deal:
          $ref: '#/components/schemas/TournamentDeal'
        assists:
          type: string
          enum:
          - none
          - allowed
        kind:
          type: string
          enum:
          - human
          - bot
          - any
        time_limit:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Of each game, in seconds.
        players:
          type:
          - array
          - 'null'
          description: Only for the maker. Null if entry is not limited.
          items:
            type: string
        id:
          type: string
        status:
          type: string
          enum:
          - running
          - stopped
        every:
          type: string
          enum:
          - day
          - week
          - month
        time_zone:
          type: string
        starts_at:
          type: string
          format: date-time
          description: Of the first edition.
        duration:
          type:
          - integer
          - 'null'
          minimum: 0
          description: In seconds. Null if an edition lasts until the next.
        current:
          description: The open edition.
          anyOf:
          - $ref: '#/components/schemas/Tournament'
          - type: 'null'
        next_starts_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Null once it is stopped.
        me:
          description: Only for the app's players. It never lags.
          $ref: '#/components/schemas/SeriesEntry'
        created_at:
          type: string
          format: date-time
      required:
      - assists
      - completed_runs
      - created_at
      - current
      - deal
      - duration
      - every
      - id
      - kind
      - name
      - next_starts_at
      - reserve
      - rounds
      - starts_at
      - status
      - time_limit
      - time_zone
      - variant
      examples:
      - variant: scorpion
        reserve: when_stuck
        completed_runs: stay
        name: Daily
        rounds: 1
        deal:
          kind: winnable
        assists: none
        kind: human
        time_limit: null
        id: 5d41c7b09e2f6a83e07c4b2d8f1356a9
        status: running
        every: day
        time_zone: Europe/Paris
        starts_at: '2026-12-24T23:00:00.000Z'
        duration: null
        current:
          variant: scorpion
          reserve: when_stuck
          completed_runs: stay
          name: Daily
          rounds: 1
          deal:
            kind: winnable
          assists: none
          kind: human
          time_limit: null
          id: 749cf18ee7dda7d4e1d17e36d921966e
          status: open
          starts_at: '2026-12-24T23:00:00.000Z'
          ends_at: '2026-12-25T23:00:00.000Z'
          entrants: 0
          created_at: '2026-12-25T09:00:00.000Z'
          series_id: 5d41c7b09e2f6a83e07c4b2d8f1356a9
          edition: 1
        next_starts_at: '2026-12-25T23:00:00.000Z'
        created_at: '2026-12-25T09:00:00.000Z'
        me:
          played: 0
          won: 0
          current_streak: 0
          best_streak: 0
    SeriesPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Series'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - variant: scorpion
          reserve: when_stuck
          completed_runs: stay
          name: Daily
          rounds: 1
          deal:
            kind: winnable
          assists: none
          kind: human
          time_limit: null
          id: 5d41c7b09e2f6a83e07c4b2d8f1356a9
          status: running
          every: day
          time_zone: Europe/Paris
          starts_at: '2026-12-24T23:00:00.000Z'
          duration: null
          current:
            variant: scorpion
            reserve: when_stuck
            completed_runs: stay
            name: Daily
            rounds: 1
            deal:
              kind: winnable
            assists: none
            kind: human
            time_limit: null
            id: 749cf18ee7dda7d4e1d17e36d921966e
            status: open
            starts_at: '2026-12-24T23:00:00.000Z'
            ends_at: '2026-12-25T23:00:00.000Z'
            entrants: 0
            created_at: '2026-12-25T09:00:00.000Z'
            series_id: 5d41c7b09e2f6a83e07c4b2d8f1356a9
            edition: 1
          next_starts_at: '2026-12-25T23:00:00.000Z'
          created_at: '2026-12-25T09:00:00.000Z'
          me:
            played: 0
            won: 0
            current_streak: 0
            best_streak: 0
        next_cursor: null
    App:
      type: object
      properties:
        id:
          type: string
          description: For a board's `app` parameter.
        name:
          type: string
        created_at:
          type: string
          format: date-time
        private:
          type: boolean
          description: Its players stand on no public board. Its own boards and tournaments, and its players' profiles,
            statistics and games, give 404 to all but its key and its players.
        difficulties:
          type: boolean
          description: Its players may choose a level of winnable deal. Off at first, so that its boards stay comparable.
      required:
      - created_at
      - difficulties
      - id
      - name
      - private
      examples:
      - id: 5d41c7b09e2f6a83
        name: Example portal
        created_at: '2026-12-25T09:00:00.000Z'
        private: false
        difficulties: false
    AppChange:
      type: object
      properties:
        private:
          type:
          - boolean
          - 'null'
          description: Its players stand on no public board. Its own boards and tournaments, and its players' profiles,
            statistics and games, give 404 to all but its key and its players.
        difficulties:
          type:
          - boolean
          - 'null'
          description: Its players may choose a level of winnable deal. Off at first, so that its boards stay comparable.
      additionalProperties: false
      description: A field that is left out keeps its value.
      examples:
      - private: true
    AppPlayer:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
          description: 'Text that a user wrote: never insert it as HTML.'
        kind:
          type: string
          enum:
          - human
          - bot
        guest:
          type: boolean
          description: Whether the player has no name yet. `name` then reads `Guest`.
        created_at:
          type: string
          format: date-time
        external_id:
          type: string
        excluded:
          type: boolean
      required:
      - created_at
      - excluded
      - external_id
      - guest
      - id
      - kind
      - name
      examples:
      - id: 3f6b0a92c4d8e17f53a9b2c06d
        name: Example
        kind: human
        guest: false
        created_at: '2026-12-25T09:00:00.000Z'
        external_id: user-42
        excluded: false
    AppPlayerPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/AppPlayer'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - id: 3f6b0a92c4d8e17f53a9b2c06d
          name: Example
          kind: human
          guest: false
          created_at: '2026-12-25T09:00:00.000Z'
          external_id: user-42
          excluded: false
        next_cursor: null
    AppPlayerRequest:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 40
          description: Public. `Player` until one is given.
        kind:
          type:
          - string
          - 'null'
          enum:
          - human
          - bot
          - null
          description: '`human` if not given at first. It never changes.'
        excluded:
          type:
          - boolean
          - 'null'
          description: True takes the player off every board; false puts them back.
        guest:
          type:
          - boolean
          - 'null'
          description: True makes a new player a guest, until a `name` follows. It enters no tournament, and lapses
            as any guest does. It changes no player that exists.
      additionalProperties: false
      description: A field that is left out keeps its value.
      examples:
      - name: Example
    Result:
      type: object
      properties:
        game_id:
          type: string
        player_id:
          type: string
        rules:
          $ref: '#/components/schemas/Rules'
        deal:
          $ref: '#/components/schemas/DealName'
        ranked:
          type: boolean
          description: False for a tournament's game, which counts on its board alone.
        clean:
          type: boolean
          description: A ranked or tournament game with no assist. Any other may be a copy, or played from its solution.
        status:
          type: string
          enum:
          - won
          - lost
        end_reason:
          type: string
          enum:
          - won
          - stuck
          - resigned
          - expired
        score:
          type: integer
          minimum: 0
        moves:
          type: integer
          minimum: 0
        assists:
          $ref: '#/components/schemas/Assists'
        duration_ms:
          type: integer
          minimum: 0
        created_at:
          type: string
          format: date-time
        finished_at:
          type: string
          format: date-time
        external_id:
          type: string
        excluded:
          type: boolean
          description: Whether the app had excluded the player when the game finished.
      required:
      - assists
      - clean
      - created_at
      - deal
      - duration_ms
      - end_reason
      - excluded
      - external_id
      - finished_at
      - game_id
      - moves
      - player_id
      - ranked
      - rules
      - score
      - status
    ResultPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Result'
        next_cursor:
          type: string
          description: 'Never null: keep it, and resume from it.'
      required:
      - items
      - next_cursor
      examples:
      - items:
        - game_id: 3f9c1d7e5b2a48c6a0e4f8d1b7c3592e6a
          player_id: 3f6b0a92c4d8e17f53a9b2c06d
          rules:
            variant: scorpion
            reserve: when_stuck
            completed_runs: stay
          deal:
            kind: daily
            date: '2026-12-25'
          ranked: true
          clean: true
          status: lost
          end_reason: resigned
          score: 0
          moves: 1
          assists:
            undos: 0
            hints: 0
            restarts: 0
          duration_ms: 9000
          created_at: '2026-12-25T09:00:00.000Z'
          finished_at: '2026-12-25T09:00:09.000Z'
          external_id: user-42
          excluded: false
        next_cursor: 1798189200000-1
    WebhookRequest:
      type: object
      properties:
        url:
          type: string
          minLength: 1
          maxLength: 2000
          description: An https or http URL on a public address, unless the operator allows others.
        events:
          type:
          - array
          - 'null'
          minItems: 1
          description: '`game.finished` and `achievement.earned` if not given.'
          items:
            type: string
            enum:
            - game.finished
            - achievement.earned
            - tournament.finished
      required:
      - url
      additionalProperties: false
      examples:
      - url: https://portal.example/webhooks/scorpion
        events:
        - game.finished
        - achievement.earned
    NewWebhook:
      type: object
      properties:
        id:
          type: string
        url:
          type: string
        events:
          type: array
          items:
            type: string
            enum:
            - game.finished
            - achievement.earned
            - tournament.finished
        enabled:
          type: boolean
          description: A 410 from the receiver makes it false. Deliveries wait while it is.
        created_at:
          type: string
          format: date-time
        secret:
          type: string
          description: Shown this once. It verifies the signatures.
      required:
      - created_at
      - enabled
      - events
      - id
      - secret
      - url
      examples:
      - id: 7be20c94d1a3f658
        url: https://portal.example/webhooks/scorpion
        events:
        - game.finished
        - achievement.earned
        enabled: true
        created_at: '2026-12-25T09:00:00.000Z'
        secret: whsec_AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=
    Webhook:
      type: object
      properties:
        id:
          type: string
        url:
          type: string
        events:
          type: array
          items:
            type: string
            enum:
            - game.finished
            - achievement.earned
            - tournament.finished
        enabled:
          type: boolean
          description: A 410 from the receiver makes it false. Deliveries wait while it is.
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - enabled
      - events
      - id
      - url
      examples:
      - id: 7be20c94d1a3f658
        url: https://portal.example/webhooks/scorpion
        events:
        - game.finished
        - achievement.earned
        enabled: true
        created_at: '2026-12-25T09:00:00.000Z'
    WebhookPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Webhook'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - id: 7be20c94d1a3f658
          url: https://portal.example/webhooks/scorpion
          events:
          - game.finished
          - achievement.earned
          enabled: true
          created_at: '2026-12-25T09:00:00.000Z'
        next_cursor: null
    WebhookChange:
      type: object
      properties:
        url:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 2000
          description: An https or http URL on a public address, unless the operator allows others.
        events:
          type:
          - array
          - 'null'
          minItems: 1
          description: For what happens from now on.
          items:
            type: string
            enum:
            - game.finished
            - achievement.earned
            - tournament.finished
        enabled:
          type:
          - boolean
          - 'null'
          description: True sends what has waited.
      additionalProperties: false
      description: A field that is left out keeps its value.
      examples:
      - enabled: true
    Attempt:
      type: object
      properties:
        at:
          type: string
          format: date-time
        duration_ms:
          type: integer
          minimum: 0
        response_status:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Null if no HTTP reply came.
        error:
          type:
          - string
          - 'null'
          description: 'Null after a 2xx. Today one of: dns_failed, address_refused, connection_failed, tls_failed,
            timeout, bad_response, bad_status.'
      required:
      - at
      - duration_ms
      - error
      - response_status
      examples:
      - at: '2026-12-25T09:00:09.250Z'
        duration_ms: 84
        response_status: 204
        error: null
    Delivery:
      type: object
      properties:
        id:
          type: string
          description: The `webhook-id` header of every attempt.
        event:
          type: string
          enum:
          - game.finished
          - achievement.earned
          - tournament.finished
        game_id:
          type: string
          description: Empty for a tournament's event.
        tournament_id:
          type:
          - string
          - 'null'
          description: Only for a tournament's event.
        achievement_id:
          type:
          - string
          - 'null'
        status:
          type: string
          enum:
          - pending
          - delivered
          - failed
          description: '`failed` once the retries are used up.'
        attempts:
          type: integer
          minimum: 0
        last_attempt:
          anyOf:
          - $ref: '#/components/schemas/Attempt'
          - type: 'null'
        next_attempt_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Null unless it is pending.
        created_at:
          type: string
          format: date-time
      required:
      - achievement_id
      - attempts
      - created_at
      - event
      - game_id
      - id
      - last_attempt
      - next_attempt_at
      - status
      - tournament_id
      examples:
      - id: msg_7828836f8c7ced752cad0229067737f9
        event: game.finished
        game_id: 3f9c1d7e5b2a48c6a0e4f8d1b7c3592e6a
        tournament_id: null
        achievement_id: null
        status: delivered
        attempts: 1
        last_attempt:
          at: '2026-12-25T09:00:09.250Z'
          duration_ms: 84
          response_status: 204
          error: null
        next_attempt_at: null
        created_at: '2026-12-25T09:00:09.000Z'
    DeliveryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Delivery'
        next_cursor:
          type:
          - string
          - 'null'
          description: Pass it as `cursor` for the next page. Null on the last.
      required:
      - items
      - next_cursor
      examples:
      - items:
        - id: msg_7828836f8c7ced752cad0229067737f9
          event: game.finished
          game_id: 3f9c1d7e5b2a48c6a0e4f8d1b7c3592e6a
          tournament_id: null
          achievement_id: null
          status: delivered
          attempts: 1
          last_attempt:
            at: '2026-12-25T09:00:09.250Z'
            duration_ms: 84
            response_status: 204
            error: null
          next_attempt_at: null
          created_at: '2026-12-25T09:00:09.000Z'
        next_cursor: null
    Variant:
      type: object
      properties:
        id:
          type: string
          enum:
          - scorpion
          - scorpion_ii
          - wasp
          - three_blind_mice
        name:
          type: string
        description:
          type: string
        columns:
          type: integer
          minimum: 0
        cards_per_column:
          type: integer
          minimum: 0
        face_down:
          type: array
          description: For each column.
          items:
            type: integer
            minimum: 0
        reserve_size:
          type: integer
          minimum: 0
        empty_column_takes:
          type: string
          enum:
          - king
          - any
      required:
      - cards_per_column
      - columns
      - description
      - empty_column_takes
      - face_down
      - id
      - name
      - reserve_size
    OptionValue:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        description:
          type: string
        default:
          type: boolean
      required:
      - default
      - description
      - id
      - name
    Options:
      type: object
      properties:
        reserve:
          type: array
          items:
            $ref: '#/components/schemas/OptionValue'
        completed_runs:
          type: array
          items:
            $ref: '#/components/schemas/OptionValue'
      required:
      - completed_runs
      - reserve
      description: Every variant works with every option.
    Variants:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Variant'
        next_cursor:
          type:
          - string
          - 'null'
        options:
          $ref: '#/components/schemas/Options'
      required:
      - items
      - next_cursor
      - options
      examples:
      - items:
        - id: scorpion
          name: Scorpion
          description: 7 columns of 7, with 12 cards face down. An empty column takes only a King.
          columns: 7
          cards_per_column: 7
          face_down:
          - 3
          - 3
          - 3
          - 3
          - 0
          - 0
          - 0
          reserve_size: 3
          empty_column_takes: king
        - id: scorpion_ii
          name: Scorpion II
          description: 7 columns of 7, with 9 cards face down. An empty column takes only a King.
          columns: 7
          cards_per_column: 7
          face_down:
          - 3
          - 3
          - 3
          - 0
          - 0
          - 0
          - 0
          reserve_size: 3
          empty_column_takes: king
        - id: wasp
          name: Wasp
          description: 7 columns of 7, with 12 cards face down. An empty column takes any card.
          columns: 7
          cards_per_column: 7
          face_down:
          - 3
          - 3
          - 3
          - 3
          - 0
          - 0
          - 0
          reserve_size: 3
          empty_column_takes: any
        - id: three_blind_mice
          name: Three Blind Mice
          description: 10 columns of 5, with 9 cards face down. An empty column takes only a King.
          columns: 10
          cards_per_column: 5
          face_down:
          - 0
          - 0
          - 0
          - 0
          - 0
          - 0
          - 0
          - 3
          - 3
          - 3
          reserve_size: 2
          empty_column_takes: king
        next_cursor: null
        options:
          reserve:
          - id: when_stuck
            name: When stuck
            description: Dealt once, when no useful move remains.
            default: true
          - id: anytime
            name: Any time
            description: Dealt once, whenever you choose.
            default: false
          - id: open
            name: Open
            description: 'Face up and never dealt: its cards move one by one.'
            default: false
          completed_runs:
          - id: stay
            name: Stay
            description: A finished run stays on the table. Four columns of King to Ace win.
            default: true
          - id: clear
            name: Clear
            description: A finished run leaves the table. The fourth wins.
            default: false
    Rate:
      type: object
      properties:
        policy:
          type: string
          description: As the `RateLimit` headers name it.
        requests:
          type: integer
          minimum: 0
        seconds:
          type: integer
          minimum: 0
      required:
      - policy
      - requests
      - seconds
    Limits:
      type: object
      properties:
        rates:
          type: array
          description: For each token, or address for a guest and without one. Empty where they are switched off.
          items:
            $ref: '#/components/schemas/Rate'
        guest_rates:
          type: array
          description: New guests and wrong pairing codes, for each address. Empty where `rates` is.
          items:
            $ref: '#/components/schemas/Rate'
        open_games:
          type: integer
          minimum: 0
        body_bytes:
          type: integer
          minimum: 0
        nesting:
          type: integer
          minimum: 0
        batch_actions:
          type: integer
          minimum: 0
        game_actions:
          type: integer
          minimum: 0
        tokens:
          type: integer
          minimum: 0
        token_seconds:
          type: integer
          minimum: 0
          description: The longest `expires_in`.
        pairing_codes:
          type: integer
          minimum: 0
          description: Unused, for each player.
        name_length:
          type: integer
          minimum: 0
        preferences_bytes:
          type: integer
          minimum: 0
        webhooks:
          type: integer
          minimum: 0
          description: For each app.
        webhook_rotations:
          type: integer
          minimum: 0
          description: Of one webhook's secret, in 24 hours.
        tournaments:
          type: integer
          minimum: 0
          description: For each maker, that are not over.
        tournament_rounds:
          type: integer
          minimum: 0
        tournament_days:
          type: integer
          minimum: 0
        tournament_players:
          type: integer
          minimum: 0
          description: That a maker may name. Without a list, any number may enter.
        series:
          type: integer
          minimum: 0
          description: For each app, that are running.
        analysed_plays:
          type: integer
          minimum: 0
          description: In one game's analysis.
      required:
      - analysed_plays
      - batch_actions
      - body_bytes
      - game_actions
      - guest_rates
      - name_length
      - nesting
      - open_games
      - pairing_codes
      - preferences_bytes
      - rates
      - series
      - token_seconds
      - tokens
      - tournament_days
      - tournament_players
      - tournament_rounds
      - tournaments
      - webhook_rotations
      - webhooks
      examples:
      - rates:
        - policy: signups
          requests: 120
          seconds: 3600
        guest_rates: []
        open_games: 1000
        body_bytes: 65536
        nesting: 16
        batch_actions: 500
        game_actions: 10000
        tokens: 20
        token_seconds: 315360000
        pairing_codes: 20
        name_length: 40
        preferences_bytes: 4096
        webhooks: 10
        webhook_rotations: 10
        tournaments: 100
        tournament_rounds: 1000
        tournament_days: 92
        tournament_players: 200
        series: 100
        analysed_plays: 300
    Health:
      type: object
      properties:
        status:
          type: string
          enum:
          - ok
      required:
      - status
      examples:
      - status: ok
    GameFinished:
      type: object
      properties:
        type:
          type: string
          enum:
          - game.finished
        timestamp:
          type: string
          format: date-time
          description: When the game finished.
        data:
          $ref: '#/components/schemas/Result'
      required:
      - data
      - timestamp
      - type
      description: One of the app's players finished a game, ranked or not.
      examples:
      - type: game.finished
        timestamp: '2026-12-25T09:00:09.000Z'
        data:
          game_id: 3f9c1d7e5b2a48c6a0e4f8d1b7c3592e6a
          player_id: 3f6b0a92c4d8e17f53a9b2c06d
          rules:
            variant: scorpion
            reserve: when_stuck
            completed_runs: stay
          deal:
            kind: daily
            date: '2026-12-25'
          ranked: true
          clean: true
          status: lost
          end_reason: resigned
          score: 0
          moves: 1
          assists:
            undos: 0
            hints: 0
            restarts: 0
          duration_ms: 9000
          created_at: '2026-12-25T09:00:00.000Z'
          finished_at: '2026-12-25T09:00:09.000Z'
          external_id: user-42
          excluded: false
    AchievementResult:
      type: object
      properties:
        game_id:
          type: string
        player_id:
          type: string
        rules:
          $ref: '#/components/schemas/Rules'
        deal:
          $ref: '#/components/schemas/DealName'
        ranked:
          type: boolean
          description: False for a tournament's game, which counts on its board alone.
        clean:
          type: boolean
          description: A ranked or tournament game with no assist. Any other may be a copy, or played from its solution.
        status:
          type: string
          enum:
          - won
          - lost
        end_reason:
          type: string
          enum:
          - won
          - stuck
          - resigned
          - expired
        score:
          type: integer
          minimum: 0
        moves:
          type: integer
          minimum: 0
        assists:
          $ref: '#/components/schemas/Assists'
        duration_ms:
          type: integer
          minimum: 0
        created_at:
          type: string
          format: date-time
        finished_at:
          type: string
          format: date-time
        external_id:
          type: string
        excluded:
          type: boolean
          description: Whether the app had excluded the player when the game finished.
        achievement:
          $ref: '#/components/schemas/Achievement'
      required:
      - achievement
      - assists
      - clean
      - created_at
      - deal
      - duration_ms
      - end_reason
      - excluded
      - external_id
      - finished_at
      - game_id
      - moves
      - player_id
      - ranked
      - rules
      - score
      - status
      description: The result of the game that earned it.
    AchievementEarned:
      type: object
      properties:
        type:
          type: string
          enum:
          - achievement.earned
        timestamp:
          type: string
          format: date-time
          description: When the game that earned it finished.
        data:
          $ref: '#/components/schemas/AchievementResult'
      required:
      - data
      - timestamp
      - type
      description: One of the app's players earned an achievement.
      examples:
      - type: achievement.earned
        timestamp: '2026-12-25T09:00:09.000Z'
        data:
          game_id: 3f9c1d7e5b2a48c6a0e4f8d1b7c3592e6a
          player_id: 3f6b0a92c4d8e17f53a9b2c06d
          rules:
            variant: scorpion
            reserve: when_stuck
            completed_runs: stay
          deal:
            kind: daily
            date: '2026-12-25'
          ranked: true
          clean: true
          status: lost
          end_reason: resigned
          score: 39
          moves: 1
          assists:
            undos: 0
            hints: 0
            restarts: 0
          duration_ms: 9000
          created_at: '2026-12-25T09:00:00.000Z'
          finished_at: '2026-12-25T09:00:09.000Z'
          external_id: user-42
          excluded: false
          achievement:
            id: so_close
            name: So Close
            description: Lose with 39 points or more.
    FinalTournament:
      type: object
      properties:
        variant:
          type: string
          enum:
          - scorpion
          - scorpion_ii
          - wasp
          - three_blind_mice
        reserve:
          type: string
          enum:
          - when_stuck
          - anytime
          - open
        completed_runs:
          type: string
          enum:
          - stay
          - clear
        name:
          type: string
          description: 'Text that a user wrote: never insert it as HTML.'
        rounds:
          type: integer
          minimum: 0
        deal:
          $ref: '#/components/schemas/TournamentDeal'
        assists:
          type: string
          enum:
          - none
          - allowed
        kind:
          type: string
          enum:
          - human
          - bot
          - any
        time_limit:
          type:
          - integer
          - 'null'
          minimum: 0
          description: Of each game, in seconds.
        players:
          type:
          - array
          - 'null'
          description: Only for the maker. Null if entry is not limited.
          items:
            type: string
        id:
          type: string
          description: 'Unguessable: whoever has it may read the tournament.'
        status:
          type: string
          enum:
          - upcoming
          - open
          - closed
          - final
          description: '`closed` from `ends_at`, and `final` once every result is in.'
        starts_at:
          type: string
          format: date-time
        ends_at:
          type: string
          format: date-time
        series_id:
          type: string
          description: Of an edition.
        edition:
          type: integer
          minimum: 0
          description: Its number in its series, from 1.
        entrants:
          type: integer
          minimum: 0
          description: It may lag a moment.
        me:
          description: Only for an entrant. It never lags.
          $ref: '#/components/schemas/Entry'
        barred:
          type: string
          description: Why the caller cannot enter, even after choosing a name. Only `GET /v1/tournaments/{id}`
            gives it. Without a token, why a person who signed up could not.
        barred_code:
          type: string
          description: The `detail_code` of the 403 that entering would get.
        barred_args:
          type: object
          description: The values in the sentence. A `case` tells apart sentences that share a code.
          additionalProperties: true
        created_at:
          type: string
          format: date-time
        rows:
          type: array
          description: The board's top 100, as they are at this attempt.
          items:
            $ref: '#/components/schemas/TournamentRow'
      required:
      - assists
      - completed_runs
      - created_at
      - deal
      - ends_at
      - entrants
      - id
      - kind
      - name
      - reserve
      - rounds
      - rows
      - starts_at
      - status
      - time_limit
      - variant
    TournamentFinished:
      type: object
      properties:
        type:
          type: string
          enum:
          - tournament.finished
        timestamp:
          type: string
          format: date-time
          description: When the tournament ended.
        data:
          $ref: '#/components/schemas/FinalTournament'
      required:
      - data
      - timestamp
      - type
      description: One of the app's tournaments turned final.
      examples:
      - type: tournament.finished
        timestamp: '2026-12-27T09:00:00.000Z'
        data:
          variant: scorpion
          reserve: when_stuck
          completed_runs: stay
          name: Weekend cup
          rounds: 5
          deal:
            kind: winnable
          assists: none
          kind: human
          time_limit: null
          players: null
          id: c2a7e90b4d1f6385a9e07c4b2d8f1356
          status: final
          starts_at: '2026-12-25T09:00:00.000Z'
          ends_at: '2026-12-27T09:00:00.000Z'
          entrants: 1
          created_at: '2026-12-25T09:00:00.000Z'
          rows:
          - rank: 1
            player:
              id: 3f6b0a92c4d8e17f53a9b2c06d
              name: Example
              kind: human
              external_id: user-42
            wins: 0
            played: 1
            score: 0
            moves: 0
            duration_ms: 0
    TestedWebhook:
      type: object
      properties:
        webhook_id:
          type: string
      required:
      - webhook_id
    WebhookTest:
      type: object
      properties:
        type:
          type: string
          enum:
          - webhook.test
        timestamp:
          type: string
          format: date-time
        data:
          $ref: '#/components/schemas/TestedWebhook'
      required:
      - data
      - timestamp
      - type
      description: The app asked for a test.
      examples:
      - type: webhook.test
        timestamp: '2026-12-25T09:00:00.000Z'
        data:
          webhook_id: 7be20c94d1a3f658
  responses:
    malformed_json.bad_request:
      description: '`malformed_json`, `bad_request`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            malformed_json:
              $ref: '#/components/examples/malformed_json'
            bad_request:
              $ref: '#/components/examples/bad_request'
    unauthorized:
      description: '`unauthorized`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
        WWW-Authenticate:
          $ref: '#/components/headers/WWW-Authenticate'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            unauthorized:
              $ref: '#/components/examples/unauthorized'
    forbidden:
      description: '`forbidden`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            forbidden:
              $ref: '#/components/examples/forbidden'
    not_found:
      description: '`not_found`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            not_found:
              $ref: '#/components/examples/not_found'
    tournament_not_open.no_rounds_left.limit_reached:
      description: '`tournament_not_open`, `no_rounds_left`, `limit_reached`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            tournament_not_open:
              $ref: '#/components/examples/tournament_not_open'
            no_rounds_left:
              $ref: '#/components/examples/no_rounds_left'
            limit_reached:
              $ref: '#/components/examples/limit_reached'
    too_large:
      description: '`too_large`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            too_large:
              $ref: '#/components/examples/too_large'
    invalid_request.idempotency_key_reused:
      description: '`invalid_request`, `idempotency_key_reused`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            invalid_request:
              $ref: '#/components/examples/invalid_request'
            idempotency_key_reused:
              $ref: '#/components/examples/idempotency_key_reused'
    rate_limited:
      description: '`rate_limited`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
        Retry-After:
          $ref: '#/components/headers/Retry-After'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            rate_limited:
              $ref: '#/components/examples/rate_limited'
    unavailable:
      description: '`unavailable`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
        Retry-After:
          $ref: '#/components/headers/Retry-After'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            unavailable:
              $ref: '#/components/examples/unavailable'
    precondition_failed:
      description: '`precondition_failed`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            precondition_failed:
              $ref: '#/components/examples/precondition_failed'
    invalid_request:
      description: '`invalid_request`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            invalid_request:
              $ref: '#/components/examples/invalid_request'
    deal_is_secret.limit_reached:
      description: '`deal_is_secret`, `limit_reached`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            deal_is_secret:
              $ref: '#/components/examples/deal_is_secret'
            limit_reached:
              $ref: '#/components/examples/limit_reached'
    illegal_move.game_over.action_limit.stale_version:
      description: '`illegal_move`, `game_over`, `action_limit`, `stale_version`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            illegal_move:
              $ref: '#/components/examples/illegal_move'
            game_over:
              $ref: '#/components/examples/game_over'
            action_limit:
              $ref: '#/components/examples/action_limit'
            stale_version:
              $ref: '#/components/examples/stale_version'
    moves_remain.reserve_unavailable.game_over.action_limit.stale_version:
      description: '`moves_remain`, `reserve_unavailable`, `game_over`, `action_limit`, `stale_version`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            moves_remain:
              $ref: '#/components/examples/moves_remain'
            reserve_unavailable:
              $ref: '#/components/examples/reserve_unavailable'
            game_over:
              $ref: '#/components/examples/game_over'
            action_limit:
              $ref: '#/components/examples/action_limit'
            stale_version:
              $ref: '#/components/examples/stale_version'
    nothing_to_undo.game_over.action_limit.stale_version.assists_forbidden:
      description: '`nothing_to_undo`, `game_over`, `action_limit`, `stale_version`, `assists_forbidden`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            nothing_to_undo:
              $ref: '#/components/examples/nothing_to_undo'
            game_over:
              $ref: '#/components/examples/game_over'
            action_limit:
              $ref: '#/components/examples/action_limit'
            stale_version:
              $ref: '#/components/examples/stale_version'
            assists_forbidden:
              $ref: '#/components/examples/assists_forbidden'
    nothing_to_redo.game_over.action_limit.stale_version.assists_forbidden:
      description: '`nothing_to_redo`, `game_over`, `action_limit`, `stale_version`, `assists_forbidden`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            nothing_to_redo:
              $ref: '#/components/examples/nothing_to_redo'
            game_over:
              $ref: '#/components/examples/game_over'
            action_limit:
              $ref: '#/components/examples/action_limit'
            stale_version:
              $ref: '#/components/examples/stale_version'
            assists_forbidden:
              $ref: '#/components/examples/assists_forbidden'
    game_over.action_limit.stale_version.assists_forbidden:
      description: '`game_over`, `action_limit`, `stale_version`, `assists_forbidden`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            game_over:
              $ref: '#/components/examples/game_over'
            action_limit:
              $ref: '#/components/examples/action_limit'
            stale_version:
              $ref: '#/components/examples/stale_version'
            assists_forbidden:
              $ref: '#/components/examples/assists_forbidden'
    game_over.stale_version:
      description: '`game_over`, `stale_version`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            game_over:
              $ref: '#/components/examples/game_over'
            stale_version:
              $ref: '#/components/examples/stale_version'
    ? illegal_move.moves_remain.reserve_unavailable.nothing_to_undo.nothing_to_redo.game_over.action_limit.stale_version.assists_forbidden
    : description: '`illegal_move`, `moves_remain`, `reserve_unavailable`, `nothing_to_undo`, `nothing_to_redo`,
        `game_over`, `action_limit`, `stale_version`, `assists_forbidden`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            illegal_move:
              $ref: '#/components/examples/illegal_move'
            moves_remain:
              $ref: '#/components/examples/moves_remain'
            reserve_unavailable:
              $ref: '#/components/examples/reserve_unavailable'
            nothing_to_undo:
              $ref: '#/components/examples/nothing_to_undo'
            nothing_to_redo:
              $ref: '#/components/examples/nothing_to_redo'
            game_over:
              $ref: '#/components/examples/game_over'
            action_limit:
              $ref: '#/components/examples/action_limit'
            stale_version:
              $ref: '#/components/examples/stale_version'
            assists_forbidden:
              $ref: '#/components/examples/assists_forbidden'
    game_over.stale_version.assists_forbidden:
      description: '`game_over`, `stale_version`, `assists_forbidden`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            game_over:
              $ref: '#/components/examples/game_over'
            stale_version:
              $ref: '#/components/examples/stale_version'
            assists_forbidden:
              $ref: '#/components/examples/assists_forbidden'
    stale_version.deal_is_secret:
      description: '`stale_version`, `deal_is_secret`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            stale_version:
              $ref: '#/components/examples/stale_version'
            deal_is_secret:
              $ref: '#/components/examples/deal_is_secret'
    deal_is_secret:
      description: '`deal_is_secret`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            deal_is_secret:
              $ref: '#/components/examples/deal_is_secret'
    game_not_over:
      description: '`game_not_over`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            game_not_over:
              $ref: '#/components/examples/game_not_over'
    limit_reached:
      description: '`limit_reached`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            limit_reached:
              $ref: '#/components/examples/limit_reached'
    cursor_expired:
      description: '`cursor_expired`'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/X-Request-Id'
        RateLimit:
          $ref: '#/components/headers/RateLimit'
        RateLimit-Policy:
          $ref: '#/components/headers/RateLimit-Policy'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            cursor_expired:
              $ref: '#/components/examples/cursor_expired'
  headers:
    X-Request-Id:
      description: Names this request in the server's log.
      schema:
        type: string
    RateLimit:
      description: 'What is left of the quota, and the seconds until it renews: `"requests";r=599999;t=42`.'
      schema:
        type: string
    RateLimit-Policy:
      description: 'The quota and its window in seconds: `"requests";q=600000;w=60`.'
      schema:
        type: string
    Retry-After:
      description: Seconds to wait.
      schema:
        type: string
    WWW-Authenticate:
      description: '`Bearer`.'
      schema:
        type: string
    Location:
      description: The path of what was created.
      schema:
        type: string
    ETag:
      description: Of the content. Send it back as `If-None-Match` or `If-Match`.
      schema:
        type: string
  examples:
    malformed_json:
      value:
        type: urn:scorpion:problem:malformed_json
        title: The body is not JSON
        status: 400
        detail: The body is not JSON.
        code: malformed_json
    bad_request:
      value:
        type: urn:scorpion:problem:bad_request
        title: The request is not valid HTTP
        status: 400
        detail: The request is not valid HTTP.
        code: bad_request
    unauthorized:
      value:
        type: urn:scorpion:problem:unauthorized
        title: A valid token is needed
        status: 401
        detail: This token is not known. It may have been revoked.
        code: unauthorized
        detail_code: unknown_token
        args: {}
    forbidden:
      value:
        type: urn:scorpion:problem:forbidden
        title: This caller may not do that
        status: 403
        detail: Only the player who started this game may do that.
        code: forbidden
        detail_code: not_your_game
        args: {}
    not_found:
      value:
        type: urn:scorpion:problem:not_found
        title: Not found
        status: 404
        detail: There is no such game. It may have been deleted, or left for too long.
        code: not_found
        detail_code: no_such_game
        args: {}
    method_not_allowed:
      value:
        type: urn:scorpion:problem:method_not_allowed
        title: Method not allowed
        status: 405
        detail: Method not allowed.
        code: method_not_allowed
    illegal_move:
      value:
        type: urn:scorpion:problem:illegal_move
        title: The rules forbid that move
        status: 409
        detail: 'The 7 of diamonds does not fit on the Queen of spades: it goes on the 8 of diamonds.'
        code: illegal_move
        reason: does_not_fit
        args:
          card: 7D
          onto: QS
    moves_remain:
      value:
        type: urn:scorpion:problem:moves_remain
        title: The reserve cannot be dealt yet
        status: 409
        detail: The reserve is dealt only when no useful move remains.
        code: moves_remain
        args: {}
    reserve_unavailable:
      value:
        type: urn:scorpion:problem:reserve_unavailable
        title: The reserve cannot be dealt
        status: 409
        detail: The reserve has already been dealt.
        code: reserve_unavailable
        args:
          case: dealt
    nothing_to_undo:
      value:
        type: urn:scorpion:problem:nothing_to_undo
        title: Nothing to undo
        status: 409
        detail: There is nothing to undo.
        code: nothing_to_undo
        args: {}
    nothing_to_redo:
      value:
        type: urn:scorpion:problem:nothing_to_redo
        title: Nothing to redo
        status: 409
        detail: There is nothing to redo.
        code: nothing_to_redo
        args: {}
    game_over:
      value:
        type: urn:scorpion:problem:game_over
        title: The game is over
        status: 409
        detail: This game is over (won).
        code: game_over
        args:
          end_reason: won
    game_not_over:
      value:
        type: urn:scorpion:problem:game_not_over
        title: The game is not over
        status: 409
        detail: An analysis waits until the game is over.
        code: game_not_over
        args: {}
    action_limit:
      value:
        type: urn:scorpion:problem:action_limit
        title: The game has had all its actions
        status: 409
        detail: A game takes at most 10,000 actions. You can still resign.
        code: action_limit
        args:
          max: 10000
    stale_version:
      value:
        type: urn:scorpion:problem:stale_version
        title: The game has moved on
        status: 409
        detail: The game is at version 2, not 1.
        code: stale_version
        version: 2
        args:
          version: 2
          given: 1
    deal_is_secret:
      value:
        type: urn:scorpion:problem:deal_is_secret
        title: That would show hidden cards too early
        status: 409
        detail: A ranked game gives its solution once it is over.
        code: deal_is_secret
        args:
          case: solution
    assists_forbidden:
      value:
        type: urn:scorpion:problem:assists_forbidden
        title: This tournament allows no assists
        status: 409
        detail: This tournament allows no undo, redo, restart or hint.
        code: assists_forbidden
        args: {}
    tournament_not_open:
      value:
        type: urn:scorpion:problem:tournament_not_open
        title: The tournament is not open
        status: 409
        detail: This tournament is over.
        code: tournament_not_open
        args:
          case: closed
    no_rounds_left:
      value:
        type: urn:scorpion:problem:no_rounds_left
        title: Every round has been played
        status: 409
        detail: You have played every round of this tournament.
        code: no_rounds_left
        args: {}
    limit_reached:
      value:
        type: urn:scorpion:problem:limit_reached
        title: A limit has been reached
        status: 409
        detail: A player has at most 20 tokens. Revoke one first.
        code: limit_reached
        args:
          max: 20
          case: tokens
    cursor_expired:
      value:
        type: urn:scorpion:problem:cursor_expired
        title: The cursor is older than the feed
        status: 410
        detail: The cursor is older than the feed.
        code: cursor_expired
    precondition_failed:
      value:
        type: urn:scorpion:problem:precondition_failed
        title: If-Match does not hold
        status: 412
        detail: If-Match does not hold.
        code: precondition_failed
    too_large:
      value:
        type: urn:scorpion:problem:too_large
        title: The body is too large
        status: 413
        detail: The body is too large.
        code: too_large
    invalid_request:
      value:
        type: urn:scorpion:problem:invalid_request
        title: The request is not valid
        status: 422
        detail: Must be 1 to 40 characters long.
        code: invalid_request
        errors:
        - pointer: /name
          detail: Must be 1 to 40 characters long.
          code: too_long
          args:
            max: 40
    idempotency_key_reused:
      value:
        type: urn:scorpion:problem:idempotency_key_reused
        title: The Idempotency-Key belongs to another request
        status: 422
        detail: This Idempotency-Key has been used for another request.
        code: idempotency_key_reused
        errors:
        - pointer: ''
          detail: This Idempotency-Key has been used for another request.
          code: key_reused
          args: {}
    rate_limited:
      value:
        type: urn:scorpion:problem:rate_limited
        title: Too many requests
        status: 429
        detail: Too many requests.
        code: rate_limited
    internal_error:
      value:
        type: urn:scorpion:problem:internal_error
        title: The server failed
        status: 500
        detail: The server failed.
        code: internal_error
    unavailable:
      value:
        type: urn:scorpion:problem:unavailable
        title: The service cannot answer now
        status: 503
        detail: The service cannot answer now.
        code: unavailable
  securitySchemes:
    playerToken:
      type: http
      scheme: bearer
      description: A player's token.
    appKey:
      type: http
      scheme: bearer
      description: An app's key.
webhooks:
  game.finished:
    post:
      operationId: onGameFinished
      tags:
      - Webhook events
      summary: One of the app's players finished a game, ranked or not
      parameters:
      - name: webhook-id
        in: header
        required: true
        description: 'The same at every attempt: use it to drop repeats.'
        schema:
          type: string
      - name: webhook-timestamp
        in: header
        required: true
        description: When this attempt was made, in seconds since 1970.
        schema:
          type: string
      - name: webhook-signature
        in: header
        required: true
        description: '`v1,` and an HMAC: one for each secret in use, with spaces between. Verify it with a Standard
          Webhooks library.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameFinished'
      responses:
        2XX:
          description: Delivered. Anything else but a 410 is tried again, a redirect included.
        '410':
          description: Switches the webhook off.
      security: []
  achievement.earned:
    post:
      operationId: onAchievementEarned
      tags:
      - Webhook events
      summary: One of the app's players earned an achievement
      parameters:
      - name: webhook-id
        in: header
        required: true
        description: 'The same at every attempt: use it to drop repeats.'
        schema:
          type: string
      - name: webhook-timestamp
        in: header
        required: true
        description: When this attempt was made, in seconds since 1970.
        schema:
          type: string
      - name: webhook-signature
        in: header
        required: true
        description: '`v1,` and an HMAC: one for each secret in use, with spaces between. Verify it with a Standard
          Webhooks library.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AchievementEarned'
      responses:
        2XX:
          description: Delivered. Anything else but a 410 is tried again, a redirect included.
        '410':
          description: Switches the webhook off.
      security: []
  tournament.finished:
    post:
      operationId: onTournamentFinished
      tags:
      - Webhook events
      summary: One of the app's tournaments turned final
      parameters:
      - name: webhook-id
        in: header
        required: true
        description: 'The same at every attempt: use it to drop repeats.'
        schema:
          type: string
      - name: webhook-timestamp
        in: header
        required: true
        description: When this attempt was made, in seconds since 1970.
        schema:
          type: string
      - name: webhook-signature
        in: header
        required: true
        description: '`v1,` and an HMAC: one for each secret in use, with spaces between. Verify it with a Standard
          Webhooks library.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TournamentFinished'
      responses:
        2XX:
          description: Delivered. Anything else but a 410 is tried again, a redirect included.
        '410':
          description: Switches the webhook off.
      security: []
  webhook.test:
    post:
      operationId: onWebhookTest
      tags:
      - Webhook events
      summary: The app asked for a test
      parameters:
      - name: webhook-id
        in: header
        required: true
        description: 'The same at every attempt: use it to drop repeats.'
        schema:
          type: string
      - name: webhook-timestamp
        in: header
        required: true
        description: When this attempt was made, in seconds since 1970.
        schema:
          type: string
      - name: webhook-signature
        in: header
        required: true
        description: '`v1,` and an HMAC: one for each secret in use, with spaces between. Verify it with a Standard
          Webhooks library.'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookTest'
      responses:
        2XX:
          description: Delivered. Anything else but a 410 is tried again, a redirect included.
        '410':
          description: Switches the webhook off.
      security: []
