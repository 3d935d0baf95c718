package server

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"hubbub/internal/account"
	"hubbub/server/httpx"
)

//go:embed duties.txt
var dutyTable string

var dutyRules = sync.OnceValue(func() httpx.Rules {
	rules, err := httpx.ParseRules(dutyTable)
	if err != nil {
		panic("server: duties.txt is broken: " + err.Error())
	}
	return rules
})

// describeWithDuties is the OpenAPI description, in which each operation names the duties that its rule admits.
func (s *Server) describeWithDuties() (json.RawMessage, error) {
	document, err := openAPI()
	if err != nil {
		return nil, err
	}
	for path, item := range document["paths"].(httpx.Object) {
		for method, part := range item.(httpx.Object) {
			name, _ := s.api.RuleName(strings.ToUpper(method), path)
			if rules := s.api.Rules[name]; len(rules) > 0 {
				part.(httpx.Object)["x-duties"] = slices.DeleteFunc(slices.Clone(account.Duties), func(duty account.Duty) bool {
					return !slices.Contains(rules[0].Duties, duty)
				})
			}
		}
	}
	return json.Marshal(document)
}
