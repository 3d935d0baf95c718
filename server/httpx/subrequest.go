package httpx

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
)

// A Subrequests calls other routes as a call's caller, with every check that they have.
type Subrequests struct {
	call   *Call
	header http.Header
}

// Subrequests passes the cookies that they set on to the caller.
func (c *Call) Subrequests() *Subrequests { return &Subrequests{call: c, header: c.gin.Request.Header} }

// Get takes a path that follows /api/v1, and may have a query.
func (s *Subrequests) Get(path string) (status int, body json.RawMessage) {
	answer := s.send(http.MethodGet, path)
	return answer.Code, answer.Body.Bytes()
}

// BecomeGuest makes a guest of a caller who is nobody, also for the requests that follow.
func (s *Subrequests) BecomeGuest() {
	name := cookieHeaders[guestCookie]
	if token := s.send(http.MethodPost, "/guests").Header().Get(name); token != "" {
		s.header = s.header.Clone()
		s.header.Del("Cookie") // none of them is good
		s.header.Set(name, token)
	}
}

func (s *Subrequests) send(method, path string) *httptest.ResponseRecorder {
	answer, request := &httptest.ResponseRecorder{Body: new(bytes.Buffer)}, s.call.gin.Request.WithContext(s.call.Ctx)
	target, err := url.Parse(apiPrefix + path)
	if err != nil {
		return answer
	}
	request.Method, request.URL, request.Header, request.Body, request.ContentLength = method, target, s.header, http.NoBody, 0
	s.call.api.router.ServeHTTP(answer, request)
	for _, cookie := range answer.Header()["Set-Cookie"] {
		s.call.gin.Writer.Header().Add("Set-Cookie", cookie)
	}
	return answer
}
