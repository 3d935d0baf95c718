package server

func (s *Server) feedFeature() feature {
	return feature{}
}
