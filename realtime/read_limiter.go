package realtime

import "container/list"

// maxReadsAtOnce is how many calls of one kind a partition makes at once.
const maxReadsAtOnce = 8

// A readLimiter starts jobs in order, a few at a time, so that a crowd's arrival queues here and not at
// the database. It belongs to a partition's goroutine.
type readLimiter struct {
	waiting list.List
	running int
}

// add queues a job, which must lead to a call of done. The result can cancel it until it starts.
func (l *readLimiter) add(start func()) *list.Element { return l.waiting.PushBack(start) }

func (l *readLimiter) cancel(job *list.Element) { l.waiting.Remove(job) }

func (l *readLimiter) done() { l.running-- }

func (l *readLimiter) hasQueue() bool { return l.waiting.Len() > 0 }

func (l *readLimiter) fill() {
	for l.running < maxReadsAtOnce && l.waiting.Len() > 0 {
		l.running++
		start, _ := l.waiting.Remove(l.waiting.Front()).(func())
		start()
	}
}
