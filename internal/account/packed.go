package account

// A Packed is an Identity to be kept for long, as by a live connection. A guest, or nobody,
// takes a fifth of the memory.
type Packed struct {
	guest claims
	other *Identity
}

// Pack returns the identity in its form for keeping.
func (who Identity) Pack() Packed {
	if who.Account() == "" && (who.IsGuest() || who.Person() == "") {
		return Packed{guest: who.claims}
	}
	return Packed{other: new(who)}
}

// Unpack returns the identity that was packed.
func (p Packed) Unpack() Identity {
	if p.other != nil {
		return *p.other
	}
	return Identity{claims: p.guest}
}
