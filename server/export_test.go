package server

// DecodeJSON and MaxSlowRequests are for the tests of input and overload.
var DecodeJSON = decodeJSON

const MaxSlowRequests = maxSlowRequestsInFlight

// Access lists who may use each route, by method and path.
func (s *Server) Access() map[string]string {
	routes := map[string]string{}
	for _, f := range s.features {
		for _, r := range f.routes {
			routes[r.method+" "+r.path] = string(r.access)
		}
	}
	return routes
}
