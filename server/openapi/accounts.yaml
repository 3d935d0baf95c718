paths:
  /session:
    get:
      operationId: getSession
      summary: Say who is asking, and the server's time
      tags: [accounts]
      x-access: anyone
      responses:
        "200": {description: The caller and the site., content: {application/json: {schema: {$ref: '#/components/schemas/CurrentSession'}}}}
        default: {$ref: '#/components/responses/Error'}
  /guests:
    post:
      operationId: createGuest
      summary: Become a guest
      description: 'A guest may vote and claim where guests may, and cannot post.'
      tags: [accounts]
      x-access: anyone
      responses:
        "201": {description: A signed identity that stores nothing., content: {application/json: {schema: {type: object, required: [token], properties: {token: {type: string}}}}}}
        default: {$ref: '#/components/responses/Error'}
  /users:
    post:
      operationId: signUp
      summary: Sign up
      description: 'While sign-up is closed only an admin may, and stays logged in as the admin. Refusals: `username_taken`, `invalid_username`, `invalid_password`, `signup_closed`.'
      tags: [accounts]
      x-access: anyone
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Credentials'}}}
      responses:
        "201": {description: A new session., content: {application/json: {schema: {$ref: '#/components/schemas/Session'}}}}
        default: {$ref: '#/components/responses/Error'}
  /setup:
    post:
      operationId: setUp
      summary: Make the first admin
      description: 'The token is in the link that the server prints. Refusals: `link_spent`, and those of signing up.'
      tags: [accounts]
      x-access: anyone
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [token, username, password], properties: {token: {type: string}, username: {type: string}, password: {type: string}}}}}
      responses:
        "201": {description: A new session., content: {application/json: {schema: {$ref: '#/components/schemas/Session'}}}}
        default: {$ref: '#/components/responses/Error'}
  /sessions:
    post:
      operationId: logIn
      summary: Log in
      description: 'A session lasts 30 days. Refusals: `wrong_password`, `suspended`, `too_many_guesses`, `bad_sso_token`, `invalid_subject`, `wrong_email_code`, `email_code_ended`.'
      tags: [accounts]
      x-access: anyone
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - {$ref: '#/components/schemas/Credentials'}
                - {$ref: '#/components/schemas/SignedLink'}
                - {$ref: '#/components/schemas/EmailCode'}
      responses:
        "201": {description: A new session., content: {application/json: {schema: {$ref: '#/components/schemas/Session'}}}}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: logOutEverywhere
      summary: Log out everywhere
      tags: [accounts]
      x-access: logged_in
      responses:
        "204": {description: Done.}
        default: {$ref: '#/components/responses/Error'}
  /sessions/current:
    delete:
      operationId: logOut
      summary: Log out
      tags: [accounts]
      x-access: logged_in
      responses:
        "204": {description: Done.}
        default: {$ref: '#/components/responses/Error'}
  /password:
    put:
      operationId: changePassword
      summary: Change your password
      description: 'Every other session ends. Refusals: `wrong_current_password`, `invalid_password`, `too_many_guesses`.'
      tags: [accounts]
      x-access: user
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [current_password, password], properties: {current_password: {type: string}, password: {type: string}}}}}
      responses:
        "201": {description: A new session., content: {application/json: {schema: {$ref: '#/components/schemas/Session'}}}}
        default: {$ref: '#/components/responses/Error'}
  /password/reset:
    post:
      operationId: resetPassword
      summary: Set a password with a reset link
      description: 'Refusals: `link_spent`, `invalid_password`, `suspended`.'
      tags: [accounts]
      x-access: anyone
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [token, password], properties: {token: {type: string}, password: {type: string}}}}}
      responses:
        "201": {description: A new session., content: {application/json: {schema: {$ref: '#/components/schemas/Session'}}}}
        default: {$ref: '#/components/responses/Error'}
  /link-checks:
    post:
      operationId: checkLink
      summary: Ask whether a setup or reset link is still good
      description: 'The link is not spent by this. Refusals: `link_spent`, `suspended`.'
      tags: [accounts]
      x-access: anyone
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [token], properties: {token: {type: string, description: What follows the link's `#`.}}}}}
      responses:
        "204": {description: It is good.}
        default: {$ref: '#/components/responses/Error'}
  /accounts:
    get:
      operationId: listAccounts
      summary: List accounts with their roles
      tags: [accounts]
      x-access: operator
      parameters:
        - {name: q, in: query, description: Part of a name or subject., schema: {type: string}}
        - {name: role, in: query, schema: {$ref: '#/components/schemas/Role'}}
        - {name: suspended, in: query, schema: {type: boolean}}
        - {$ref: '#/components/parameters/Page'}
        - {$ref: '#/components/parameters/PerPage'}
      responses:
        "200": {description: A page., content: {application/json: {schema: {type: object, required: [users, total], properties: {users: {type: array, items: {$ref: '#/components/schemas/User'}}, total: {type: integer}}}}}}
        default: {$ref: '#/components/responses/Error'}
  /users/{id}:
    patch:
      operationId: setRole
      summary: Give someone a role, or another username
      description: 'An operator''s `events` and `duty` stay if they are left out, and null lifts them. Refusals: `username_taken`, `invalid_username`, `last_admin`, `still_suspended`, `not_a_member`.'
      tags: [accounts]
      x-access: admin
      parameters:
        - {$ref: '#/components/parameters/Id'}
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, properties: {role: {$ref: '#/components/schemas/Role'}, events: {$ref: '#/components/schemas/ScopeEvents'}, duty: {$ref: '#/components/schemas/Duty'}, username: {type: string}}}}}
      responses:
        "200": {description: The user., content: {application/json: {schema: {$ref: '#/components/schemas/User'}}}}
        default: {$ref: '#/components/responses/Error'}
  /username:
    put:
      operationId: renameSelf
      summary: Change your username
      description: 'Your sessions go on, and the old name is free. Refusals: `forbidden` if an admin made the account, `username_taken`, `invalid_username`.'
      tags: [accounts]
      x-access: user
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [username], properties: {username: {type: string}}}}}
      responses:
        "200": {description: The user., content: {application/json: {schema: {$ref: '#/components/schemas/User'}}}}
        default: {$ref: '#/components/responses/Error'}
  /users/{id}/suspension:
    put:
      operationId: suspendUser
      summary: Suspend an account
      description: 'Its sessions end. Refusals: `outranked`.'
      tags: [accounts]
      x-access: operator
      parameters:
        - {$ref: '#/components/parameters/Id'}
      requestBody:
        content: {application/json: {schema: {type: object, properties: {reason: {type: string, maxLength: 500}}}}}
      responses:
        "204": {description: Done.}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: restoreUser
      summary: Restore an account
      description: 'Refusals: `outranked`.'
      tags: [accounts]
      x-access: operator
      parameters:
        - {$ref: '#/components/parameters/Id'}
      requestBody:
        content: {application/json: {schema: {type: object, properties: {reason: {type: string, maxLength: 500}}}}}
      responses:
        "204": {description: Done.}
        default: {$ref: '#/components/responses/Error'}
  /users/{id}/reset-link:
    post:
      operationId: createResetLink
      summary: Make a link that sets someone's password
      description: 'Refusals: `not_a_member`.'
      tags: [accounts]
      x-access: admin
      parameters:
        - {$ref: '#/components/parameters/Id'}
      responses:
        "201": {description: It works once within a day., content: {application/json: {schema: {type: object, required: [url], properties: {url: {type: string}}}}}}
        default: {$ref: '#/components/responses/Error'}
  /tokens:
    get:
      operationId: listTokens
      summary: List API tokens
      tags: [accounts]
      x-access: admin
      responses:
        "200": {description: Those that have not been revoked., content: {application/json: {schema: {type: object, required: [tokens], properties: {tokens: {type: array, items: {$ref: '#/components/schemas/ApiToken'}}}}}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: createToken
      summary: Make an API token
      description: 'Refusals: `too_many_tokens`.'
      tags: [accounts]
      x-access: admin
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [name], properties: {name: {type: string, maxLength: 100}, role: {type: string, enum: [operator, admin], default: operator}, events: {$ref: '#/components/schemas/ScopeEvents'}, duty: {$ref: '#/components/schemas/Duty'}}}}}
      responses:
        "201": {description: The only answer that has its secret., content: {application/json: {schema: {$ref: '#/components/schemas/ApiToken'}}}}
        default: {$ref: '#/components/responses/Error'}
  /tokens/{id}:
    delete:
      operationId: revokeToken
      summary: Revoke an API token
      tags: [accounts]
      x-access: admin
      parameters:
        - {$ref: '#/components/parameters/Id'}
      responses:
        "204": {description: Done.}
        default: {$ref: '#/components/responses/Error'}
  /tokens/{id}/confirmation:
    put:
      operationId: confirmToken
      summary: Let an API token work again after a restore
      description: 'Refusals: `token_not_found`, `too_many_tokens`.'
      tags: [accounts]
      x-access: admin
      parameters:
        - {$ref: '#/components/parameters/Id'}
      responses:
        "204": {description: Done.}
        default: {$ref: '#/components/responses/Error'}
components:
  schemas:
    Role: {type: string, enum: [member, operator, admin]}
    Duty: {type: [string, "null"], enum: [read, moderate, review, deposits, null], description: The one part of the work that an operator is limited to.}
    ScopeEvents: {type: [array, "null"], minItems: 1, maxItems: 100, items: {type: string}, description: 'The events that an operator is limited to, such as `rush:1`. Each that is added must exist.'}
    Credentials:
      type: object
      required: [username, password]
      properties:
        username: {type: string, minLength: 1, maxLength: 64, description: In any script and without spaces; unique after case and width folding.}
        password: {type: string, minLength: 8, maxLength: 256}
    SignedLink:
      type: object
      required: [sso_token]
      properties:
        sso_token: {type: string, description: 'A JWT `{sub, name, exp}`, signed with HS256 and `--sso-secret`. `exp` is at most an hour ahead.'}
    User:
      type: object
      required: [id, username, role, suspended, created_at]
      properties:
        id: {type: integer}
        username: {type: string, description: 'With a `provider` it is only a name to show, and not unique.'}
        provider: {type: string, enum: [sso, email], description: Who vouches for this person. A member has none.}
        subject: {type: string, description: 'What the provider knows them by: the `sub`, or the mailbox.'}
        role: {$ref: '#/components/schemas/Role'}
        events: {$ref: '#/components/schemas/ScopeEvents'}
        duty: {$ref: '#/components/schemas/Duty'}
        suspended: {type: boolean}
        created_at: {$ref: '#/components/schemas/Time'}
    Session:
      type: object
      required: [user, token]
      properties: {user: {$ref: '#/components/schemas/User'}, token: {type: string}}
    CurrentSession:
      type: object
      required: [user, guest, was_guest, now, signup_open, public_url, demo, version, logins]
      properties:
        user: {oneOf: [{$ref: '#/components/schemas/User'}, {type: "null"}]}
        guest: {type: boolean}
        was_guest: {type: boolean, description: 'The user''s browser also has a guest, which `?as=guest` reaches.'}
        now: {$ref: '#/components/schemas/Time'}
        signup_open: {type: boolean}
        public_url: {type: string}
        captcha_provider: {type: string, description: 'The site''s hosted captcha, or empty.'}
        demo: {type: boolean}
        logins: {$ref: '#/components/schemas/Logins'}
        version: {type: string}
    ApiToken:
      type: object
      required: [id, name, role, created_at, unconfirmed]
      properties:
        id: {type: integer}
        name: {type: string}
        role: {$ref: '#/components/schemas/Role'}
        events: {$ref: '#/components/schemas/ScopeEvents'}
        duty: {$ref: '#/components/schemas/Duty'}
        created_at: {$ref: '#/components/schemas/Time'}
        unconfirmed: {type: boolean, description: 'The site was restored from a backup, and the token does not work until an admin confirms it.'}
        token: {type: string}
