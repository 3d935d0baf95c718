package server

func (s *Server) contestFeature() feature {
	return feature{}
}
