package httpx

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"strings"

	"hubbub/internal/account"
	"hubbub/internal/fault"
)

// An Access says who may use a route or a topic. OpenAPI repeats it as x-access.
type Access string

const (
	Anyone     Access = "anyone"
	Identified Access = "identified" // a guest, a user or an API token
	Person     Access = "person"     // a guest or a user
	LoggedIn   Access = "logged_in"  // a member or an external user
	User       Access = "user"       // a member
	Operator   Access = "operator"
	Admin      Access = "admin"
)

var (
	errForbidden       = fault.Forbidden("forbidden", "You do not have the role that this needs.")
	errAccountRequired = fault.Forbidden("account_required", "Log in with an account to do this.")
)

func (a Access) check(who account.Identity) error {
	switch {
	case a == Anyone:
		return nil
	case who.Person() == "":
		return account.ErrUnauthenticated
	case a == User && !who.IsMember(), a == LoggedIn && !who.IsUser(), a == Person && !who.IsUser() && !who.IsGuest():
		return errAccountRequired
	case who.Role.Includes(a.role()):
		return nil
	case who.Scope.IsLimited():
		return errLimited
	default:
		return errForbidden
	}
}

func isDenial(err error) bool {
	return errors.Is(err, account.ErrUnauthenticated) || errors.Is(err, errAccountRequired) || errors.Is(err, errForbidden)
}

// role is the least role that the access needs; it is empty where none is.
func (a Access) role() account.Role {
	if a == Operator || a == Admin {
		return account.Role(a)
	}
	return ""
}

// identify finds who is asking. A token that is no longer good is the same as none.
// With ?as=guest a browser passes over its session, to reach what it did before logging in.
func (c *Call) identify() (account.Identity, error) {
	if token, isBearer := c.bearer(); isBearer {
		if c.api.isAdminToken(token) {
			return account.Configured, nil
		}
		return c.authenticate(token)
	}
	switch c.Query("as") {
	case "":
		return c.identifyBrowser(false)
	case "guest":
		return c.identifyBrowser(true)
	default:
		return account.Identity{}, fault.InvalidField("as", "must be guest, or left out")
	}
}

func (c *Call) bearer() (token string, ok bool) {
	scheme, token, _ := strings.Cut(c.gin.GetHeader("Authorization"), " ")
	return strings.TrimSpace(token), token != "" && strings.EqualFold(scheme, "Bearer")
}

// identifyBrowser reads both cookies, since what a browser does logged in and logged out counts together.
func (c *Call) identifyBrowser(asGuest bool) (account.Identity, error) {
	user, err := c.authenticate(c.cookie(sessionCookie))
	if err != nil {
		return account.Identity{}, err
	}
	guest, err := c.authenticate(c.cookie(guestCookie))
	if err != nil || asGuest || !user.IsUser() {
		return guest.Beside(user, guest), err
	}
	if !guest.IsGuest() {
		token := c.api.Accounts.GuestOf(user)
		guest, err = c.authenticate(token)
		if c.route.Access == Person { // it is taking part, and must be known again after logging out
			c.KeepGuest(token)
		}
	}
	return user.Beside(user, guest), err
}

// HasGuest reports whether the browser is a guest, or was one before it logged in.
func (c *Call) HasGuest() bool {
	known, _ := c.authenticate(c.cookie(guestCookie))
	return known.IsGuest()
}

func (c *Call) authenticate(token string) (account.Identity, error) {
	who, err := c.api.Accounts.Authenticate(c.Ctx, token)
	if errors.Is(err, account.ErrUnauthenticated) {
		return account.Identity{}, nil
	}
	return who, err
}

func (a *API) isAdminToken(token string) bool {
	sum := sha256.Sum256([]byte(token))
	return subtle.ConstantTimeCompare(sum[:], a.adminTokenSum) == 1
}
