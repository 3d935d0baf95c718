package account

import (
	"reflect"
	"testing"
)

func TestAPackedIdentityComesBackWhole(t *testing.T) {
	guest := Identity{claims: claims{purpose: forGuest, nonce: "n"}}
	user := userIdentity(User{ID: 5, Role: Operator, Scope: Scope{Events: []string{"rush:1"}}}, claims{purpose: forSession, id: 5})
	for name, c := range map[string]struct {
		who   Identity
		small bool
	}{
		"nobody":                   {Identity{}, true},
		"a guest":                  {guest, true},
		"a user":                   {user.Beside(user, guest), false},
		"a user's browser's guest": {guest.Beside(user, guest), false},
		"nobody beside a user":     {Identity{}.Beside(user, Identity{}), false},
		"the configured token":     {Configured, false},
	} {
		packed := c.who.Pack()
		if got := packed.Unpack(); !reflect.DeepEqual(got, c.who) || (packed.other == nil) != c.small {
			t.Errorf("%s was packed as %+v, and came back as %+v", name, packed, got)
		}
	}
}
