GOLANGCI_LINT_VERSION := v2.12.2
GOTESTSUM_VERSION := v1.13.0
CENTRIFUGO_VERSION := v6.9.1
BUN_VERSION := 1.5.0

# Go tools are installed once per version, outside go.mod and outside the checkout.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/hubbub
GOLANGCI_LINT := $(TOOLS)/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
GOTESTSUM := $(TOOLS)/gotestsum-$(GOTESTSUM_VERSION)/gotestsum
CENTRIFUGO := $(TOOLS)/centrifugo-$(CENTRIFUGO_VERSION)/centrifugo
BUN := $(TOOLS)/bun-$(BUN_VERSION)/node_modules/.bin/bun
NODE_MODULES := node_modules/.package-lock.json
API_TYPES_MODULES := scripts/api-types/$(NODE_MODULES)

include scripts/test-flags.mk

# A test whose program is missing fails instead of skipping.
export HUBBUB_TEST_REQUIRE_ALL := 1
export HUBBUB_TEST_TOOLS := $(TOOLS)

.PHONY: build test test-server test-objects programs lint lint-go lint-web format api-types test-go test-browser chaos full-disk

build:
	CGO_ENABLED=0 go build -o hubbub ./cmd/hubbub

# Downloads overlap with compiling. All compiling precedes the checks, which would each repeat it.
test:
	$(MAKE) --jobs=3 --no-print-directory test-server programs $(GOLANGCI_LINT)
	$(MAKE) --jobs=2 --no-print-directory test-objects $(GOTESTSUM)
	$(MAKE) --jobs=2 --no-print-directory --keep-going test-go test-browser lint

test-server:
	@$(QUICKLY) go build -ldflags=-w -o hubbub.test ./cmd/hubbub

test-objects:
	@$(WITH_RACE) go list -export -test ./... >/dev/null

programs:
	scripts/install-programs

.PHONY: bench dist

# Run it with nothing else running. BENCH takes flags such as --only=fanout,writes.
bench: programs $(CENTRIFUGO) $(BUN) $(NODE_MODULES)
	CGO_ENABLED=0 go run ./internal/dev/bench/compare --centrifugo $(CENTRIFUGO) --bun $(BUN) $(BENCH)

dist:
	scripts/dist

lint: lint-web lint-go

# With the tests' flags, the linter finds everything compiled.
lint-go: $(GOLANGCI_LINT)
	@$(WITH_RACE) $(GOLANGCI_LINT) run

lint-web: $(NODE_MODULES) $(API_TYPES_MODULES)
	node scripts/api-types/generate.js --check
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

api-types: $(API_TYPES_MODULES)
	node scripts/api-types/generate.js

format: $(GOLANGCI_LINT) $(NODE_MODULES)
	$(GOLANGCI_LINT) fmt
	node_modules/.bin/biome check --write

# Some tests build the server. They inherit GOFLAGS, so the race detector's flags stay out of it.
GO_TESTS ?= ./...
test-go: test-server $(GOTESTSUM)
	@$(QUICKLY) CGO_ENABLED=1 HUBBUB_BIN="$(CURDIR)/hubbub.test" scripts/test-go $(GOTESTSUM) $(RACE) $(GO_TESTS)

test-browser: test-server $(NODE_MODULES)
	HUBBUB_BIN="$(CURDIR)/hubbub.test" scripts/test-browser

# The long fault test; see docs/reliability.md.
SEED ?= 1
FAULTS ?= 1000
WRITES ?= 100000
CHAOS_TIMEOUT ?= 60m
chaos: programs
	go test ./internal/dev/chaos -run TestThePromisesHold -count=1 -v -timeout $(CHAOS_TIMEOUT) \
		-seed $(SEED) -faults $(FAULTS) -writes $(WRITES)

# It mounts a small disk in a user namespace, which many containers forbid.
full-disk: programs
	go test -tags fulldisk ./server -run FullDisk -count=1

$(GOLANGCI_LINT):
	scripts/install-linter $(GOLANGCI_LINT_VERSION) $(@D)

$(GOTESTSUM):
	@$(QUICKLY) GOBIN=$(@D) go install gotest.tools/gotestsum@$(GOTESTSUM_VERSION)

$(CENTRIFUGO):
	GOBIN=$(@D) go install github.com/centrifugal/centrifugo/v6@$(CENTRIFUGO_VERSION)

$(BUN):
	mkdir -p $(TOOLS)/bun-$(BUN_VERSION)
	npm install --no-audit --no-fund --prefix $(TOOLS)/bun-$(BUN_VERSION) bun@$(BUN_VERSION)

$(NODE_MODULES): package-lock.json
	npm ci --no-audit --no-fund

$(API_TYPES_MODULES): scripts/api-types/package-lock.json
	npm ci --no-audit --no-fund --prefix scripts/api-types
