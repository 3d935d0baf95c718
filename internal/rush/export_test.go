package rush

import "time"

// SetMinOutage lets a test that runs no heartbeat wait for a deadline.
func (s *Service) SetMinOutage(gap time.Duration) { s.minOutage = gap }
