//go:build unix

package chaos

import (
	"flag"
	"os"
	"slices"
	"strings"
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
	only   = flag.String("site", "", "runs only the sites whose names begin with this")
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
	binary := testkit.Must(release())
	if testkit.RunAgainWithOwnMounts(t, "HUBBUB_BIN="+binary) {
		return
	}
	started, sites := time.Now(), slices.DeleteFunc(layouts(), func(l layout) bool { return !strings.HasPrefix(l.name, *only) })
	total := newReport()
	// The sites mostly wait, so they run side by side however few the cores are.
	for _, result := range testkit.AtOnce(len(sites), func(i int) *report {
		result := newReport()
		t.Run(sites[i].name, func(t *testing.T) {
			s := newBreakableSite(t, binary, sites[i])
			result = endure(s, s.mostNodes(), share(sites, i))
			result.wantClean(t)
			if result.figures[resumedSubscriptions] == 0 {
				t.Error("no subscriber resumed")
			}
		})
		return result
	}) {
		total.add(result)
	}
	t.Logf("seed %d, %v\n%s", *seed, time.Since(started).Round(time.Second), total)
	if total.bit[allFaults] < *faults || total.figures[acknowledgedWrites] < *writes {
		t.Error("fewer faults bit, or fewer writes were acknowledged, than were asked for")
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
