package bench

import (
	"context"
	"sync"

	"hubbub/internal/client"
)

// An audience is many subscribers, each read by a goroutine until the audience leaves.
type audience struct {
	members []client.Subscriber
	reading sync.WaitGroup
}

// gather connects subscribers, some at a time, and waits for the first frame of each.
// visit is never called twice at once for one subscriber.
func gather(ctx context.Context, progress Progress, count, atOnce int, join func(i int) (client.Subscriber, error), visit func(i int, frame []byte)) (*audience, error) {
	a := &audience{members: make([]client.Subscriber, count)}
	err := progress.each(ctx, "subscribing", count, atOnce, func(_, i int) error {
		member, err := join(i)
		if err != nil {
			return err
		}
		a.members[i] = member
		read := func(frame []byte) { visit(i, frame) }
		first, cancel := context.WithTimeout(ctx, requestPatience)
		defer cancel()
		defer context.AfterFunc(first, member.Close)()
		if err := member.Read(read); err != nil {
			return err
		}
		a.reading.Go(func() {
			for member.Read(read) == nil { // a connection that ends shows as missing deliveries
			}
		})
		return nil
	})
	if err != nil {
		a.leave()
	}
	return a, err
}

func (a *audience) leave() {
	for _, member := range a.members {
		if member != nil {
			member.Close()
		}
	}
	a.reading.Wait()
}
