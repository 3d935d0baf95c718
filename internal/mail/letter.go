package mail

import (
	"embed"
	html "html/template"
	"strings"
	text "text/template"
	"time"
	"unicode"
)

// A Letter is what one reader is told. All of it is plain text, and only To and Subject are required.
type Letter struct {
	To         Address
	Language   Language
	Subject    string
	Paragraphs []string
	// Code is shown large, to be typed.
	Code  string
	Facts []Fact
	// The first of the Links is a button.
	Links []Link
	Note  string
}

// A Fact is a line of a table.
type Fact struct{ Label, Value string }

// A Link leads to a web page.
type Link struct{ Label, URL string }

// A Brand is the organiser's look.
type Brand struct {
	Name string
	// Color is a background, and OnColor the text on it. Both are "#rrggbb".
	Color, OnColor string
	// Logo, if any, travels in the mail, since readers' programs do not load images from a site.
	Logo []byte
	// LogoIsPale asks for a dark ground.
	LogoIsPale bool
	PrivacyURL string
}

// Time spells a moment with its zone's offset, since the reader may be elsewhere.
func (l Language) Time(t time.Time) string {
	return t.Format(l.Pick("2 Jan 2006, 15:04 (UTC-07:00)", "2006年1月2日 15:04（UTC-07:00）"))
}

var (
	//go:embed letter.html letter.txt
	layouts embed.FS

	htmlLayout = html.Must(html.ParseFS(layouts, "letter.html"))
	textLayout = text.Must(text.ParseFS(layouts, "letter.txt"))
)

// oneLine makes text fit for a header. A reader's program would decode whatever followed "=?".
func oneLine(s string) string {
	words := strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return strings.ReplaceAll(strings.Join(words, " "), "=?", "= ?")
}
