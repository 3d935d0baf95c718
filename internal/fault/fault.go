// Package fault names the ways in which Hubbub refuses a request.
// The server picks the status from the Kind, and the browser picks the words from the Code.
package fault

import (
	"errors"
	"fmt"
	"time"
)

// A Code names one refusal. server/openapi/codes.json lists them all, and a test holds it to the
// constants that are used as this type.
type Code = string

// A Kind is a family of refusals that share an HTTP status.
type Kind int

// The kinds of refusal, each with a constructor below.
const (
	KindMalformed Kind = iota + 1
	KindUnauthenticated
	KindForbidden
	KindNotFound
	KindConflict
	KindTooLarge
	KindInvalid
	KindThrottled
	KindUnavailable
)

// An Error is a refusal that is safe to show to whoever asked.
type Error struct {
	Kind    Kind   `json:"-"`
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Field names the part of the request that is wrong, where there is one.
	Field string `json:"field,omitempty"`
	// Values fill in the browser's own wording of the Code.
	Values map[string]string `json:"values,omitempty"`
	// Rows lists what is wrong with an imported file.
	Rows       []Row         `json:"rows,omitempty"`
	RetryAfter time.Duration `json:"-"`
}

// A Row is one problem in an imported file, under the number that a spreadsheet shows.
type Row struct {
	Row     int    `json:"row"`
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Values fill in the browser's own wording of the Code.
	Values map[string]string `json:"values,omitempty"`
}

func (e *Error) Error() string { return e.Code + ": " + e.Message }

// Is matches by code, so a reworded refusal is still the same refusal.
func (e *Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && other.Code == e.Code
}

// Saying returns a copy with a more exact message.
func (e *Error) Saying(format string, args ...any) *Error {
	reworded := *e
	reworded.Message = fmt.Sprintf(format, args...)
	return &reworded
}

// As finds the refusal in an error's chain.
func As(err error) (*Error, bool) { return errors.AsType[*Error](err) }

// Malformed refuses a request that cannot be parsed.
func Malformed(code Code, message string) *Error { return refusal(KindMalformed, code, message) }

// Unauthenticated refuses a request that needs an identity.
func Unauthenticated(code Code, message string) *Error {
	return refusal(KindUnauthenticated, code, message)
}

// Forbidden refuses an identity that may not do this.
func Forbidden(code Code, message string) *Error { return refusal(KindForbidden, code, message) }

// NotFound refuses a request for something that does not exist.
func NotFound(code Code, message string) *Error { return refusal(KindNotFound, code, message) }

// Conflict refuses a request that the present state rules out.
func Conflict(code Code, message string) *Error { return refusal(KindConflict, code, message) }

// TooLarge refuses a request past a limit on size.
func TooLarge(code Code, message string) *Error { return refusal(KindTooLarge, code, message) }

// Invalid refuses a value that can be parsed but not accepted.
func Invalid(code Code, message string) *Error { return refusal(KindInvalid, code, message) }

// InvalidField refuses one field's value. The message continues the field's name: "must be…".
func InvalidField(field, format string, args ...any) *Error {
	invalid := Invalid("invalid_value", field+" "+fmt.Sprintf(format, args...)+".")
	invalid.Field = field
	return invalid
}

// Throttled refuses a request that may be sent again after a wait.
func Throttled(code Code, message string, retryAfter time.Duration) *Error {
	return &Error{Kind: KindThrottled, Code: code, Message: message, RetryAfter: retryAfter}
}

// Unavailable refuses a request that the site cannot serve just now.
func Unavailable(code Code, message string) *Error {
	return &Error{Kind: KindUnavailable, Code: code, Message: message, RetryAfter: time.Second}
}

func refusal(kind Kind, code Code, message string) *Error {
	return &Error{Kind: kind, Code: code, Message: message}
}
