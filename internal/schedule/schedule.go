// Package schedule has the former names of package event, until the server has moved to it.
package schedule

import "hubbub/internal/event"

type (
	Action  = event.Action
	Listing = event.Listing
	State   = event.State
	Time    = event.Time
)

const (
	ActionOpen  = event.ActionOpen
	ActionPause = event.ActionPause
	ActionClose = event.ActionClose
	Draft       = event.Draft
	Scheduled   = event.Scheduled
	Open        = event.Open
	Paused      = event.Paused
	Closed      = event.Closed
)

var (
	At     = event.At
	Drafts = event.Drafts
)
