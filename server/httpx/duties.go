package httpx

import (
	"regexp"
	"slices"
	"strings"

	"hubbub/internal/account"
)

var (
	errLimited = errForbidden.Saying("This is outside the events or the duty that you are limited to.")
	exportName = regexp.MustCompile(`\.(csv|xlsx)$`)
)

// A Rule says which limited operators are operators on one route or topic. The zero Rule admits none.
type Rule struct {
	Duties []account.Duty
	// AnyEvent admits those who are limited to events, though the path names none.
	AnyEvent bool
	// When names a query parameter, and the value with which the rule applies.
	When [2]string
}

// Rules are by method and path, such as "GET /rushes/{id}", or such as "TOPIC rush:{id}".
type Rules map[string][]Rule

// MustParseRules reads the table that server/duties.txt describes, and panics if it is broken.
func MustParseRules(table string) Rules {
	rules := Rules{}
	for line := range strings.Lines(table) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "#" {
			continue
		}
		if len(words) < 3 {
			panic("a rule needs methods, a path and duties: " + line)
		}
		rule := parseRule(words[2:])
		path, query, _ := strings.Cut(words[1], "?")
		rule.When[0], rule.When[1], _ = strings.Cut(query, "=")
		for method := range strings.SplitSeq(words[0], ",") {
			rules[method+" "+path] = append(rules[method+" "+path], rule)
		}
	}
	return rules
}

func parseRule(words []string) (rule Rule) {
	if slices.Equal(words, []string{"-"}) {
		return rule
	}
	rule.Duties = []account.Duty{""} // whoever runs a whole event has each of its duties
	for _, word := range words {
		switch duty := account.Duty(word); {
		case word == "run":
		case word == "all":
			rule.Duties = append(rule.Duties, account.Duties...)
		case word == "any-event":
			rule.AnyEvent = true
		case slices.Contains(account.Duties, duty):
			rule.Duties = append(rule.Duties, duty)
		default:
			panic("a rule names the unknown duty " + word)
		}
	}
	return rule
}

// RuleName gives the name that a route's or a topic's rules have, and the kind of event that its {id} is, if any.
func (a *API) RuleName(method, path string) (name, kind string) {
	name = method + " " + exportName.ReplaceAllLiteralString(path, ".FILE")
	for _, k := range a.Kinds() {
		if strings.HasPrefix(path, "/"+k.Table+"/{id}") || strings.HasPrefix(path, k.Name+":{id}") {
			kind = k.Name
		}
		if _, own := a.Rules[name]; !own && strings.HasPrefix(path+"/", "/"+k.Table+"/") {
			name = strings.Replace(name, k.Table, "KIND", 1)
		}
	}
	return name, kind
}

// taskOf is asked only for those who are limited, and for subscriptions, whose identity may become so.
func (a *API) taskOf(method, path, id string, query func(string) string) (task account.Task) {
	name, kind := a.RuleName(method, path)
	if kind != "" {
		task.Event = kind + ":" + id
	}
	for _, rule := range a.Rules[name] {
		if rule.When[0] == "" || query(rule.When[0]) == rule.When[1] {
			task.Duties, task.AnyEvent = append(task.Duties, rule.Duties...), rule.AnyEvent
		}
	}
	return task
}

// CheckEvent is for a route whose rule says any-event, once it knows which event the call concerns.
func (c *Call) CheckEvent(name string) error {
	if !c.Who.Scope.Covers(name) {
		return errLimited
	}
	return nil
}
