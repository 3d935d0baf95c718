//go:build unix

package chaos

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9/logging"

	"hubbub/internal/store"
	"hubbub/internal/testkit"
	"hubbub/internal/testkit/daemon"
)

var (
	seed   = flag.Uint64("seed", 1, "decides the order and targets of the faults, and what the crowd does")
	faults = flag.Int("faults", 0, "the least number of faults that must bite; each kind bites once in any case")
	writes = flag.Int("writes", 0, "the least number of writes that must be acknowledged")
)

// release builds the server once, unless HUBBUB_BIN names one.
var release func() (string, error)

func TestMain(m *testing.M) {
	logging.Disable() // a line for each failed dial
	dir := testkit.Must(os.MkdirTemp("", "hubbub-chaos-"))
	defer os.RemoveAll(dir)
	release = sync.OnceValues(func() (string, error) {
		if built := os.Getenv("HUBBUB_BIN"); built != "" {
			return built, nil
		}
		return daemon.BuildHubbub(dir)
	})
	testkit.Main(m)
}

func TestThePromisesHoldWhilePartsDie(t *testing.T) {
	t.Parallel()
	var mu sync.Mutex
	total := newReport()
	testkit.EachTopology(t, func(t *testing.T, topology daemon.Topology) {
		result := endure(newBreakableSite(t, testkit.Must(release()), topology), 2, share(topology))
		result.wantClean(t)
		mu.Lock()
		defer mu.Unlock()
		total.add(result)
	})
	t.Logf("seed %d\n%s", *seed, total)
}

// share is one topology's part of the faults and writes that were asked for.
func share(topology daemon.Topology) plan {
	sites, kinds := len(daemon.Topologies), faultsOf(topology)
	random := rand.New(rand.NewPCG(*seed, uint64(len(kinds))))
	p, count := gentlePlan(), max((*faults+sites-1)/sites, len(kinds))
	for len(p.faults) < count {
		random.Shuffle(len(kinds), func(i, j int) { kinds[i], kinds[j] = kinds[j], kinds[i] })
		p.faults = append(p.faults, kinds[:min(len(kinds), count-len(p.faults))]...)
	}
	if between := *writes/sites/count + 1; between > p.writesBetween {
		p.writesBetween, p.plates = between, min(max(p.plates, *writes/20), 50_000)
		p.members = 96
	}
	return p
}

func TestAServerOnItsBuiltInStoresSurvivesKills(t *testing.T) {
	t.Parallel()
	result := endure(newSite(t, testkit.Must(release()), testkit.BuiltIn(t)), 1, gentlePlan(killNode, killNode, killNode))
	result.wantClean(t)
	if result.figures["subscriptions resumed by cursor"] == 0 {
		t.Errorf("no subscriber resumed:\n%s", result)
	}
}

func TestARushOf650PlatesSurvivesTwoKills(t *testing.T) {
	t.Parallel()
	testkit.EachConfig(t, func(t *testing.T, config store.Config) {
		p := gentlePlan(killNode, killNode)
		p.act, p.holdSeconds, p.writesBetween, p.pause = (*member).rush, 900, 400, 10*time.Millisecond
		endure(newSite(t, testkit.Must(release()), config), 1, p).wantClean(t)
	})
}

func TestAWeakenedReceiptRuleIsCaughtLosingWrites(t *testing.T) {
	t.Parallel()
	s := newBreakableSite(t, "", daemon.Single)
	s.binary = buildWeakened(t)
	result := endure(s, 2, gentlePlan(forkHistory, forkHistory, forkHistory))
	for _, rule := range []Rule{Lost, IDReused} {
		if !slices.ContainsFunc(result.violations, func(v Violation) bool { return v.Rule == rule }) {
			t.Errorf("the checker found no %q", rule)
		}
	}
	t.Logf("\n%s", result)
}

// buildWeakened builds a server that acknowledges a write once its seq is committed in its epoch,
// without asking whose entry that is. The change is in an overlay, and never in the source.
func buildWeakened(t *testing.T) string {
	const rule, weakened = "case r.ids[at.Seq] == at.ID:", "case r.mark.Seq >= at.Seq && r.mark.epoch == epoch:"
	dir, original := t.TempDir(), testkit.Must(filepath.Abs("../ledger/lane.go"))
	source := string(testkit.Must(os.ReadFile(original)))
	testkit.Equal(t, "statements of the receipt rule", strings.Count(source, rule), 1)

	changed, overlay := filepath.Join(dir, "lane.go"), filepath.Join(dir, "overlay.json")
	testkit.Check(t, os.WriteFile(changed, []byte(strings.Replace(source, rule, weakened, 1)), 0o600))
	testkit.Check(t, os.WriteFile(overlay, testkit.Must(json.Marshal(map[string]any{"Replace": map[string]string{original: changed}})), 0o600))
	return testkit.Must(daemon.BuildHubbub(dir, "-overlay", overlay))
}
