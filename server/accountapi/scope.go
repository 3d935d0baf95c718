package accountapi

import (
	"context"
	"encoding/json"
	"slices"

	"hubbub/internal/account"
	"hubbub/internal/event"
	"hubbub/internal/fault"
	"hubbub/internal/ledger"
	"hubbub/server/httpx"
)

// A scopeChange tells a limit that was left out, which stays, from a null, which lifts it.
type scopeChange struct {
	Events json.RawMessage `json:"events"`
	Duty   json.RawMessage `json:"duty"`
}

func (change scopeChange) isEmpty() bool { return change.Events == nil && change.Duty == nil }

func (h handlers) changedScope(ctx context.Context, scope account.Scope, change scopeChange) (account.Scope, error) {
	if change.Duty != nil {
		if scope.Duty = ""; json.Unmarshal(change.Duty, &scope.Duty) != nil {
			return scope, fault.InvalidField("duty", "must be read, moderate, review or deposits")
		}
	}
	if change.Events == nil {
		return scope, nil
	}
	had := scope.Events
	if scope.Events = nil; json.Unmarshal(change.Events, &scope.Events) != nil || slices.ContainsFunc(scope.Events, h.isNoEvent) {
		return scope, fault.InvalidField("events", `must be a list such as ["rush:1", "contest:3"]`)
	}
	return scope, h.requireEvents(ctx, scope.Events, had)
}

// requireEvents keeps a typo from granting a future event. One that was granted, and deleted since, may stay.
func (h handlers) requireEvents(ctx context.Context, names, had []string) error {
	existing, err := h.api.Ledger.Heads(ctx, names)
	if err != nil {
		return err
	}
	for _, name := range names {
		if _, exists := existing[name]; !exists && !slices.Contains(had, name) {
			return fault.InvalidField("events", "names %s, which does not exist", name)
		}
	}
	return nil
}

func (h handlers) isNoEvent(name string) bool {
	p := ledger.Partition(name)
	return !slices.ContainsFunc(h.api.Kinds(), func(kind event.Kind) bool { return kind.Partition(p.Number()) == p })
}

// setRole keeps an operator's limits unless the request names them, so that saying "operator" again widens nothing.
func (h handlers) setRole(c *httpx.Call, id int64, role account.Role, change scopeChange) error {
	user, err := h.accounts.User(c.Ctx, id)
	if err != nil {
		return err
	}
	if role == "" && !change.isEmpty() {
		role = user.Role
	}
	if role != account.Operator {
		user.Scope = account.Scope{}
	}
	scope, err := h.changedScope(c.Ctx, user.Scope, change)
	if err != nil {
		return err
	}
	return c.OK(h.accounts.SetRole(c.Ctx, c.Request(), id, role, scope))
}
