//go:build unix

package chaos

import (
	"math/rand/v2"
	"slices"
	"time"

	"hubbub/internal/dev/testkit/daemon"
)

// A layout is the stores of one site, and what can happen to them. With no topology they are the built-in ones.
type layout struct {
	name     string
	release  daemon.Release
	topology daemon.Topology
	faults   []fault
	// pairs take turns, since each costs as much as two faults.
	pairs []fault
}

func layouts() []layout {
	common := []fault{
		killNode, freezeNode, emptyRedis, fillRedis.alone(), crashPostgres.alone(), failOverPostgres.alone(), fillDisk.alone(),
		cutFromRedis.alone(), cutFromSQL.alone(),
	}
	pairs := []fault{
		crashPostgres.and(emptyRedis), failOverPostgres.and(emptyRedis), fillDisk.and(emptyRedis), fillRedis.and(killNode),
		cutFromRedis.and(crashPostgres.alone()),
	}
	replicated := slices.Concat(common, []fault{failOver, splitNetwork})
	replicatedPairs := slices.Concat([]fault{cutFromSQL.and(failOver)}, pairs)
	return []layout{
		{"built-in", daemon.Release{}, "", []fault{killNode, fillDisk.alone(), killInMidDeal}, []fault{fillDisk.and(killNode)}},
		{"single", daemon.Release{}, daemon.Single, slices.Concat(common, []fault{
			restoreOlderFile, forkHistory, restartDuringRebuild, loseReply, silencePubSub, killDuringEdit, killInMidDeal, emptyInMidDeal,
		}), pairs},
		{"sentinel", daemon.Release{}, daemon.Sentinel, slices.Concat(replicated, []fault{emptyInMidDeal}), replicatedPairs},
		{"cluster", daemon.Release{}, daemon.Cluster, slices.Concat(replicated, []fault{migrateSlot, killInMidDeal}), replicatedPairs},
		{"valkey-cluster", daemon.Valkey9, daemon.Cluster, slices.Concat(replicated, []fault{migrateSlot, emptyInMidDeal}), replicatedPairs},
	}
}

// So many that reloading the contest takes several steps, between which Redis can be restarted.
const manyCandidates = 2500

// share is one site's part of the faults and writes that were asked for. It goes in rounds of all the site's faults
// and one pair. Sites begin with different pairs.
func share(sites []layout, index int) plan {
	own, random := sites[index], rand.New(rand.NewPCG(*seed, uint64(index)))
	p, count := gentlePlan(), max((*faults+len(sites)-1)/len(sites), len(own.faults)+1)
	for turn := index + int(*seed%100); len(p.faults) < count; turn++ {
		round := append(slices.Clone(own.faults), own.pairs[turn%len(own.pairs)])
		random.Shuffle(len(round), func(i, j int) { round[i], round[j] = round[j], round[i] })
		p.faults = append(p.faults, round[:min(len(round), count-len(p.faults))]...)
	}
	p.writesBetween, p.writesEach = 30, *writes/len(sites)/count+1
	if *writes > 0 {
		// A crowd that kept the cores busy would slow every restart.
		p.plates, p.members, p.pause = min(max(p.plates, *writes/20), 50_000), 32, 300*time.Millisecond
	}
	if p.lotteries = true; own.topology == daemon.Single {
		p.candidates = manyCandidates
	}
	return p
}
