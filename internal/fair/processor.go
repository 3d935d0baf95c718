package fair

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Cores is how many jobs the node can compute at once.
var Cores = runtime.GOMAXPROCS(0)

// computing counts the running jobs of all queues.
var computing atomic.Int64

const spareLife = time.Second

var spare struct {
	sync.Mutex
	until time.Time // zero while there is none
}

// keepSpareProcessor gives the runtime one processor more than there are cores, for a while.
// When all of its processors compute, Go looks at the network only every 10 ms, and everyone else's
// request would wait that long at each step. The system's scheduler has no such delay.
func keepSpareProcessor() {
	spare.Lock()
	defer spare.Unlock()
	if spare.until.IsZero() {
		runtime.GOMAXPROCS(Cores + 1)
		time.AfterFunc(spareLife, dropSpareProcessor)
	}
	spare.until = time.Now().Add(spareLife)
}

func dropSpareProcessor() {
	spare.Lock()
	defer spare.Unlock()
	if left := time.Until(spare.until); left > 0 {
		time.AfterFunc(left, dropSpareProcessor)
		return
	}
	runtime.GOMAXPROCS(Cores)
	spare.until = time.Time{}
}
