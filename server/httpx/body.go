package httpx

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"hubbub/internal/fault"
	"hubbub/internal/ledger"
)

var (
	errBadJSON = fault.Malformed("malformed_json", "The body must be one JSON object, in UTF-8.")
	errNUL     = fault.Invalid("invalid_text", "Text must not contain a NUL character.")
)

// Decode reads a JSON object. Every string in it is then text that SQL can hold.
func (c *Call) Decode(into any) error {
	body, err := c.JSONBody()
	if err != nil {
		return err
	}
	return c.decodeChecked(body, into)
}

// JSONBody reads a body for DecodeJSON.
func (c *Call) JSONBody() ([]byte, error) { return c.Upload(maxJSONBytes) }

// DecodeOptional is Decode for a route whose body may be left out.
func (c *Call) DecodeOptional(into any) error {
	body, err := c.JSONBody()
	if err != nil || len(body) == 0 {
		return err
	}
	return c.decodeChecked(body, into)
}

// Reason reads why an operator acts, from the body or the query, since some clients send no body with a DELETE.
func (c *Call) Reason() (string, error) {
	body := struct {
		Reason string `json:"reason"`
	}{c.Query("reason")}
	err := c.DecodeOptional(&body)
	return body.Reason, err
}

// WithPatch makes the handler of a PATCH, whose body is laid over the settings once they are locked.
func WithPatch[Settings, Answer any](update func(context.Context, ledger.Request, int64, func(*Settings) error) (Answer, error)) Handler {
	return WithID(func(c *Call, id int64) error {
		body, err := c.JSONBody()
		if err != nil {
			return err
		}
		return c.OK(update(c.Ctx, c.Request(), id, func(settings *Settings) error { return c.decodeChecked(body, settings) }))
	})
}

// DecodeJSON is Decode for a body that has been read.
func DecodeJSON(body []byte, into any) error {
	if !utf8.Valid(body) || !json.Valid(body) || bytes.TrimSpace(body)[0] != '{' {
		return errBadJSON
	}
	if err := checkEscapes(body); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields() // a misspelt setting must not pass in silence
	err := decoder.Decode(into)
	if _, named := fault.As(err); named || err == nil {
		return err
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fault.InvalidField(wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:], "cannot be this %s", wrong.Value)
	}
	if name, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return fault.Invalid("unknown_field", "This request has no field "+name+".")
	}
	return fault.Invalid("invalid_value", "A value cannot be read: "+err.Error()+".")
}

// checkEscapes refuses, in valid JSON, a NUL and half of a surrogate pair, which Go would replace.
func checkEscapes(body []byte) error {
	unit := func(escape []byte) rune {
		if !bytes.HasPrefix(escape, []byte(`\u`)) {
			return -1
		}
		n, _ := strconv.ParseUint(string(escape[2:6]), 16, 16)
		return rune(n)
	}
	for i := bytes.IndexByte(body, '\\'); i >= 0; i = bytes.IndexByte(body, '\\') {
		switch r := unit(body[i:]); {
		case r == 0:
			return errNUL
		case !utf16.IsSurrogate(r):
			body = body[i+2:]
		case utf16.DecodeRune(r, unit(body[i+6:])) == utf8.RuneError:
			return errBadJSON
		default:
			body = body[i+12:]
		}
	}
	return nil
}

// DecodeOrPreview reads the body of a write that ?dry_run= can preview.
func (c *Call) DecodeOrPreview(into any) (dryRun bool, err error) {
	if err := c.Decode(into); err != nil {
		return false, err
	}
	return c.QueryBool("dry_run")
}
