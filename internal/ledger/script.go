package ledger

import (
	"embed"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/fault"
)

const (
	// While SQL is down or slow, a journal grows this far and then refuses writes.
	maxUncommitted = 20_000
	// keyMissing marks the Lua error that need raises.
	keyMissing = "hubbub_key_missing"
)

//go:embed *.lua
var ownScripts embed.FS

var prelude = strings.NewReplacer(
	"$MAX_UNCOMMITTED", strconv.Itoa(maxUncommitted),
	"$KEY_MISSING", keyMissing,
	"$OWN_KEY_LIFE", millis(ownKeyLife),
	"$CLIENT_KEY_LIFE", millis(clientKeyLife),
	"$PROOF_LIFE", millis(MaxProofLife),
).Replace(mustRead(ownScripts, "prelude.lua"))

// A Library is a domain's Lua files and the refusals that they name by code.
// prelude.lua lists what a script is given and what it may return.
type Library struct {
	Files fs.FS
	// Shared is Lua from another package, which comes before each of the library's scripts.
	Shared string
	// Opening, if set, names a file that begins each command, before the script's own.
	Opening  string
	Refusals []*fault.Error
}

// A Script is one command that Do can run.
type Script struct {
	name     string
	source   string
	hash     string
	refusals []*fault.Error
	batched  bool
}

// Script joins the prelude, the named includes and a script's own file. It panics if one is missing.
func (l Library) Script(name string, includes ...string) *Script {
	source := prelude + l.Shared
	for _, include := range includes {
		source += mustRead(l.Files, include)
	}
	source += "return decide_each(function()\n"
	if l.Opening != "" {
		source += mustRead(l.Files, l.Opening)
	}
	source += mustRead(l.Files, name) + "end)"
	return &Script{name: name, source: source, hash: redis.NewScript(source).Hash(), refusals: l.Refusals}
}

// InBatches lets one call of Redis decide many of the script's commands, which must all have the same
// Keys. It suits a short script that a crowd runs, since Redis does nothing else meanwhile.
func (s *Script) InBatches() *Script {
	s.batched = true
	return s
}

func (s *Script) refusal(answer string) error {
	code, message, isExact := strings.Cut(answer, " ")
	for _, refusal := range s.refusals {
		switch {
		case refusal.Code != code:
		case isExact:
			return refusal.Saying("%s", message)
		default:
			return refusal
		}
	}
	return fmt.Errorf("%s refused with the unknown code %q", s.name, code)
}

func ownScript(name string) *redis.Script { return redis.NewScript(mustRead(ownScripts, name)) }

func mustRead(files fs.FS, name string) string {
	source, err := fs.ReadFile(files, name)
	if err != nil {
		panic(err)
	}
	return string(source) + "\n"
}

func millis(d time.Duration) string { return strconv.FormatInt(d.Milliseconds(), 10) }
