package realtime

// An index finds what follows a route, so that an event costs nothing for those that do not.
type index[T comparable] map[string]map[T]struct{}

func (x index[T]) add(route string, follower T) {
	if x[route] == nil {
		x[route] = map[T]struct{}{}
	}
	x[route][follower] = struct{}{}
}

func (x index[T]) remove(route string, follower T) {
	delete(x[route], follower)
	if len(x[route]) == 0 {
		delete(x, route)
	}
}
