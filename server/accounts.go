package server

import (
	"context"

	"hubbub/internal/account"
	"hubbub/internal/fault"
	"hubbub/realtime"
)

func (s *Server) accountFeature() feature {
	return feature{routes: []route{
		get("/session", anyone, s.showSession),
		post("/guests", anyone, s.createGuest),
		post("/users", anyone, s.signUp),
		post("/setup", anyone, s.setUp),
		post("/sessions", anyone, s.logIn),
		repeatable(remove("/sessions/current", user, s.logOut), logOutAgain),
		repeatable(remove("/sessions", user, s.logOutEverywhere), logOutAgain),
		repeatable(put("/password", user, s.changePassword), changePasswordAgain),
		post("/password/reset", anyone, s.resetPassword),
		post("/link-checks", anyone, s.checkLink),

		get("/accounts", operator, s.listAccounts),
		repeatable(patch("/users/{id}", admin, withID(s.setRole)), setRoleAgain),
		put("/users/{id}/suspension", operator, withID(s.suspension(s.accounts.Suspend))),
		remove("/users/{id}/suspension", operator, withID(s.suspension(s.accounts.Restore))),
		post("/users/{id}/reset-link", admin, withID(s.makeResetLink)),
		patch("/site", admin, s.changeSite),
		get("/tokens", admin, s.listTokens),
		post("/tokens", admin, s.createToken),
		repeatable(remove("/tokens/{id}", admin, withID(s.revokeToken)), revokeAgain),
		put("/tokens/{id}/confirmation", admin, withID(s.confirmToken)),
	}, topics: []topic{
		{"session", user, s.sessionTopic},
		{"accounts", operator, func(context.Context, account.Identity, int64) (realtime.Topic, error) {
			return s.accounts.ChangesTopic(), nil
		}},
	}}
}

func (s *Server) listAccounts(c *call) error {
	offset, limit, err := c.page(50)
	if err != nil {
		return err
	}
	search := account.Search{Name: c.query("q"), Role: account.Role(c.query("role")), Offset: offset, Limit: limit}
	if c.query("suspended") != "" {
		suspended, err := c.flag("suspended")
		if err != nil {
			return err
		}
		search.Suspended = &suspended
	}
	users, total, err := s.accounts.Search(c.ctx, search)
	return c.ok(object{"users": users, "total": total}, err)
}

type roleChange struct {
	Role account.Role `json:"role"`
}

func (s *Server) setRole(c *call, id int64) error {
	var body roleChange
	if err := c.decode(&body); err != nil {
		return err
	}
	return c.ok(s.accounts.SetRole(c.ctx, id, body.Role))
}

func (s *Server) suspension(change func(ctx context.Context, id int64, by account.Role, reason string) error) func(*call, int64) error {
	return func(c *call, id int64) error {
		var body struct {
			Reason string `json:"reason"`
		}
		if err := c.decodeOptional(&body); err != nil {
			return err
		}
		if err := change(c.ctx, id, c.who.Role, body.Reason); err != nil {
			return err
		}
		return c.noContent(s.followSuspensions(c.ctx))
	}
}

func (s *Server) makeResetLink(c *call, id int64) error {
	token, err := s.accounts.ResetToken(c.ctx, id)
	return c.created(object{"url": c.baseURL() + resetPath(token)}, err)
}

func resetPath(token string) string { return "/reset#" + token }

func (s *Server) changeSite(c *call) error {
	var body struct {
		SignUpOpen *bool `json:"signup_open"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	if body.SignUpOpen == nil {
		return fault.InvalidField("signup_open", "must be true or false")
	}
	return c.ok(body, s.accounts.SetSignUpOpen(c.ctx, *body.SignUpOpen))
}

func (s *Server) listTokens(c *call) error {
	tokens, err := s.accounts.Tokens(c.ctx)
	return c.ok(object{"tokens": tokens}, err)
}

func (s *Server) createToken(c *call) error {
	body := struct {
		Name string       `json:"name"`
		Role account.Role `json:"role"`
	}{Role: account.Operator}
	if err := c.decode(&body); err != nil {
		return err
	}
	return c.created(s.accounts.CreateToken(c.ctx, body.Name, body.Role))
}

func (s *Server) revokeToken(c *call, id int64) error {
	return c.noContent(s.accounts.RevokeToken(c.ctx, id))
}

func (s *Server) confirmToken(c *call, id int64) error {
	return c.noContent(s.accounts.ConfirmToken(c.ctx, id))
}
