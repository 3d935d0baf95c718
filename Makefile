GOLANGCI_LINT_VERSION := v2.15.0
GOTESTSUM_VERSION := v1.13.0
CENTRIFUGO_VERSION := v6.9.1

# Go tools are built once per version, outside go.mod and outside the checkout.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/hubbub
GOLANGCI_LINT := $(TOOLS)/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
GOTESTSUM := $(TOOLS)/gotestsum-$(GOTESTSUM_VERSION)/gotestsum
CENTRIFUGO := $(TOOLS)/centrifugo-$(CENTRIFUGO_VERSION)/centrifugo
NODE_MODULES := node_modules/.package-lock.json

# A test whose program is missing fails instead of skipping.
export HUBBUB_TEST_REQUIRE_ALL := 1

.PHONY: build test programs lint lint-go lint-web format test-go test-browser chaos

build:
	CGO_ENABLED=0 go build -o hubbub ./cmd/hubbub

# The build comes first, since several tests build the server too and would each compile it.
# Then two jobs at a time, as the Go tests often wait. Fewer collections spare the compiler time.
test: export GOGC := 400
test: programs build
	$(MAKE) --jobs=2 --keep-going --no-print-directory test-go lint test-browser

programs:
	scripts/install-programs

.PHONY: bench dist

# Run it with nothing else running. BENCH takes flags such as --only=fanout,writes.
bench: programs $(CENTRIFUGO)
	CGO_ENABLED=0 go run ./internal/bench/compare --centrifugo $(CENTRIFUGO) $(BENCH)

dist:
	scripts/dist

lint: lint-web lint-go

lint-go: $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run

lint-web: $(NODE_MODULES)
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

format: $(GOLANGCI_LINT) $(NODE_MODULES)
	$(GOLANGCI_LINT) fmt
	node_modules/.bin/biome check --write

test-go: $(GOTESTSUM)
	scripts/test-go $(GOTESTSUM)

test-browser: build $(NODE_MODULES)
	HUBBUB_BIN="$(CURDIR)/hubbub" scripts/test-browser

# The long fault test; see docs/reliability.md.
SEED ?= 1
FAULTS ?= 200
WRITES ?= 100000
CHAOS_TIMEOUT ?= 60m
chaos: programs
	go test ./internal/chaos -run TestThePromisesHold -count=1 -v -timeout $(CHAOS_TIMEOUT) \
		-seed $(SEED) -faults $(FAULTS) -writes $(WRITES)

$(GOLANGCI_LINT):
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

$(GOTESTSUM):
	GOBIN=$(@D) go install gotest.tools/gotestsum@$(GOTESTSUM_VERSION)

$(CENTRIFUGO):
	GOBIN=$(@D) go install github.com/centrifugal/centrifugo/v6@$(CENTRIFUGO_VERSION)

$(NODE_MODULES): package-lock.json
	npm ci --no-audit --no-fund
