version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - nilnesserr
    - nolintlint
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign
  exclusions:
    # An unchecked Close or Fprint is allowed.
    presets: [std-error-handling]
  settings:
    errcheck:
      # It has already ended the test unless the refusal is the wanted one.
      exclude-functions: ["(hubbub/internal/testkit/sitetest.Answer).WantError"]
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports run one way: cmd → server → domains → ledger → store, realtime.
    depguard:
      rules:
        account:
          files: ["${base-path}/internal/account/**"]
          deny:
            - { pkg: hubbub/internal/feed, desc: domains never import each other }
            - { pkg: hubbub/internal/contest, desc: domains never import each other }
            - { pkg: hubbub/internal/rush, desc: domains never import each other }
        feed:
          files: ["${base-path}/internal/feed/**"]
          deny:
            - { pkg: hubbub/internal/account, desc: domains never import each other }
            - { pkg: hubbub/internal/contest, desc: domains never import each other }
            - { pkg: hubbub/internal/rush, desc: domains never import each other }
        contest:
          files: ["${base-path}/internal/contest/**"]
          deny:
            - { pkg: hubbub/internal/account, desc: domains never import each other }
            - { pkg: hubbub/internal/feed, desc: domains never import each other }
            - { pkg: hubbub/internal/rush, desc: domains never import each other }
        rush:
          files: ["${base-path}/internal/rush/**"]
          deny:
            - { pkg: hubbub/internal/account, desc: domains never import each other }
            - { pkg: hubbub/internal/feed, desc: domains never import each other }
            - { pkg: hubbub/internal/contest, desc: domains never import each other }
        # These name their exceptions, so that a new package is covered.
        below-the-domains:
          files:
            - "${base-path}/internal/**"
            - "!${base-path}/internal/{account,feed,contest,rush}/**"
          deny:
            - { pkg: hubbub/internal/account, desc: this package knows no domain }
            - { pkg: hubbub/internal/feed, desc: this package knows no domain }
            - { pkg: hubbub/internal/contest, desc: this package knows no domain }
            - { pkg: hubbub/internal/rush, desc: this package knows no domain }
        below-the-ledger:
          files:
            - "${base-path}/internal/**"
            - "!${base-path}/internal/{account,feed,contest,rush,schedule,ledger,testkit}/**"
            - "!$test"
          deny:
            - { pkg: hubbub/internal/ledger, desc: this package lies below the ledger }
        below-the-server:
          files:
            - "${base-path}/internal/**"
            - "!${base-path}/internal/testkit/sitetest/**"
            - "!$test"
          deny:
            - { pkg: hubbub/server, desc: the server imports this package }
        standalone:
          files: ["${base-path}/{realtime,web}/**", "!$test"]
          deny:
            - { pkg: hubbub/, desc: this package imports nothing of ours }
        gin:
          files:
            - $all
            - "!${base-path}/server/**"
            - "!${base-path}/**baseline**"
          deny:
            - { pkg: github.com/gin-gonic/gin, desc: "Gin stays in server and the benchmark's baselines" }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [hubbub]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
