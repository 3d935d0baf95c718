package realtime

import "container/list"

// laneWidth is how many calls of one kind a partition makes at once.
const laneWidth = 8

// A lane starts jobs in order, a few at a time, so that a crowd's arrival queues here and not at
// the database. It belongs to a partition's goroutine.
type lane struct {
	waiting list.List
	running int
}

// add queues a job, which must lead to a call of done. The result can cancel it until it starts.
func (l *lane) add(start func()) *list.Element { return l.waiting.PushBack(start) }

func (l *lane) cancel(job *list.Element) { l.waiting.Remove(job) }

func (l *lane) done() { l.running-- }

func (l *lane) fill() {
	for l.running < laneWidth && l.waiting.Len() > 0 {
		l.running++
		start, _ := l.waiting.Remove(l.waiting.Front()).(func())
		start()
	}
}
