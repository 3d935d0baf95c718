package fair

import (
	"container/list"
	"context"
	"sync"
)

type clientKey struct{}

// WithClient says for whom the work under a context is done. Work with no client counts as one client's.
func WithClient(ctx context.Context, client string) context.Context {
	return context.WithValue(ctx, clientKey{}, client)
}

// A Queue runs a few jobs at a time. Clients take turns, and each one's jobs start in order of arrival.
// It is safe for concurrent use.
type Queue struct {
	places *Budget

	mu    sync.Mutex
	idle  int
	lines map[string]*line
	turns list.List // the lines, next first
}

// A line is one client's waiting jobs, each a channel that is closed when it may start.
type line struct {
	client string
	jobs   list.List
	turn   *list.Element
}

// NewQueue returns a queue that runs some jobs at once, and lets some more wait.
func NewQueue(running, waiting int) *Queue {
	return &Queue{places: NewBudget(int64(waiting)), idle: running, lines: map[string]*line{}}
}

// Run waits for a turn and runs a job. It reports false instead if the context ends first, or if the
// queue is full and no client has more jobs waiting than this one.
func (q *Queue) Run(ctx context.Context, job func()) (ran bool) {
	client, _ := ctx.Value(clientKey{}).(string)
	if !q.await(ctx, client) {
		return false
	}
	defer q.finish(client)
	defer computing.Add(-1)
	if computing.Add(1) >= int64(Cores) {
		keepSpareProcessor()
	}
	job()
	return true
}

// Waiting counts the jobs that have yet to start.
func (q *Queue) Waiting() (count int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, l := range q.lines {
		count += l.jobs.Len()
	}
	return count
}

func (q *Queue) await(ctx context.Context, client string) bool {
	ctx, evict := context.WithCancel(ctx)
	defer evict()
	place := q.places.Take(client, 1, evict)
	if place == nil {
		return false
	}
	defer place.Release()

	start := make(chan struct{})
	l, job := q.join(client, start)
	select {
	case <-start:
		return true
	case <-ctx.Done():
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	select {
	case <-start: // its turn came meanwhile
		return true
	default:
		q.remove(l, job)
		return false
	}
}

func (q *Queue) join(client string, start chan struct{}) (*line, *list.Element) {
	q.mu.Lock()
	defer q.mu.Unlock()
	l := q.lines[client]
	if l == nil {
		l = &line{client: client}
		l.turn, q.lines[client] = q.turns.PushBack(l), l
	}
	job := l.jobs.PushBack(start)
	q.startNext()
	return l, job
}

// finish sends the client behind those who came while its job ran.
func (q *Queue) finish(client string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if l := q.lines[client]; l != nil {
		q.turns.MoveToBack(l.turn)
	}
	q.idle++
	q.startNext()
}

func (q *Queue) startNext() {
	if q.idle == 0 || q.turns.Len() == 0 {
		return
	}
	q.idle--
	l := q.turns.Front().Value.(*line)
	q.turns.MoveToBack(l.turn)
	close(l.jobs.Front().Value.(chan struct{}))
	q.remove(l, l.jobs.Front())
}

func (q *Queue) remove(l *line, job *list.Element) {
	if l.jobs.Remove(job); l.jobs.Len() == 0 {
		q.turns.Remove(l.turn)
		delete(q.lines, l.client)
	}
}
