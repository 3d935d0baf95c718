package server

func (s *Server) rushFeature() feature {
	return feature{}
}
