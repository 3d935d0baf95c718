//go:build unix

package chaos

import (
	"flag"
	"math/rand/v2"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9/logging"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/store"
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
		sites, bites, acknowledged := len(daemon.Topologies), result.bit[allFaults], result.figures[acknowledgedWrites]
		if bites*sites < *faults || acknowledged*sites < *writes {
			t.Errorf("%d faults bit and %d writes were acknowledged, which is less than this site's share", bites, acknowledged)
		}
		mu.Lock()
		defer mu.Unlock()
		total.add(result)
	})
	t.Logf("seed %d\n%s", *seed, total)
}

// So many that reloading the contest takes several steps, between which Redis can be restarted.
const manyCandidates = 2500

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
		p.members, p.candidates = 96, manyCandidates
	}
	if topology == daemon.Single {
		p.candidates = manyCandidates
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
