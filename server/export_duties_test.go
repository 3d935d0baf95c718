package server

import (
	"strings"

	"hubbub/server/httpx"
)

// DutyRules are those of duties.txt.
func DutyRules() httpx.Rules { return httpx.MustParseRules(dutyTable) }

// An Entrance is a route, or a topic with the method TOPIC.
type Entrance struct {
	Name, RuleName string
	// Kind is the kind of event that it concerns, if any.
	Kind   string
	Access httpx.Access
	Rules  []httpx.Rule
}

// IsRead reports whether it changes nothing.
func (e Entrance) IsRead() bool {
	return strings.HasPrefix(e.Name, "GET ") || strings.HasPrefix(e.Name, "TOPIC ")
}

// Entrances lists them all.
func (s *Server) Entrances() (all []Entrance) {
	add := func(method, path string, access httpx.Access) {
		rule, kind := s.api.RuleName(method, path)
		all = append(all, Entrance{Name: method + " " + path, RuleName: rule, Kind: kind, Access: access, Rules: s.api.Rules[rule]})
	}
	for _, f := range s.api.Features {
		for _, r := range f.Routes {
			add(r.Method, r.Path, r.Access)
		}
		for _, t := range f.Topics {
			add("TOPIC", t.Pattern, t.Access)
		}
	}
	return all
}
