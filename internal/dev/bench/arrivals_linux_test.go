package bench

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
)

func TestArrivalsTellWinnersAndLosersFromFailures(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		code, _ := io.ReadAll(r.Body)
		w.WriteHeader(map[string]int{"won": http.StatusCreated, "plate_taken": http.StatusConflict, "closed": http.StatusConflict}[string(code)])
		_, _ = io.WriteString(w, `{"error":{"code":"`+string(code)+`"}}`)
	}))
	defer site.Close()
	choices := []string{"won", "closed", "won", "plate_taken", "closed", "won"}
	result := Arrivals{
		Phones: len(choices), Visit: []Step{{Method: http.MethodPost, Path: "/claims", Body: "{}"}},
		Choose: func(phone int) string { return choices[phone] },
	}.Run(t.Context(), Site{Admin: client.Client{URL: site.URL}})
	testkit.Equal(t, "won and failed", []int{result.Won, result.Failed}, []int{3, 2})
	testkit.Contains(t, result.Failure.Error(), "POST /claims: 409 closed")
}
