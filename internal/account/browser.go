package account

// GuestOf returns the token of a guest for a browser that has a session but never was one. It comes
// from the session, so requests that cross, or whose answers are lost, all agree on it.
func (s *Service) GuestOf(user Identity) string {
	return s.signer.sign(claims{purpose: forGuest, nonce: s.signer.digest("guest", user.Person()+"\x00"+user.claims.nonce)[:20]})
}

// Beside returns one of a browser's two identities, knowing of both. Either may be nobody.
func (who Identity) Beside(user, guest Identity) Identity {
	if user.IsUser() {
		who.account = user.Person()
	}
	if guest.IsGuest() {
		who.browser = guest.Person()
	}
	return who
}

// Browser is the Person of the guest that the caller's browser is, logged in or not.
// It is empty for a user with a bearer token.
func (who Identity) Browser() string {
	if who.IsGuest() {
		return who.Person()
	}
	return who.browser
}

// Account is the Person of the user who is logged in, even while their browser asks as its guest.
func (who Identity) Account() string {
	if who.IsUser() {
		return who.Person()
	}
	return who.account
}
