package qr

import (
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/boombuler/barcode/qr"
)

func TestTheDrawingIsTheCodeInsideAMargin(t *testing.T) {
	const text = "http://192.168.1.20:8080/contests/3?code=京<A>"
	data, err := QR(text)
	if err != nil {
		t.Fatal(err)
	}
	var svg struct {
		ViewBox string `xml:"viewBox,attr"`
		Path    struct {
			Runs string `xml:"d,attr"`
		} `xml:"path"`
	}
	if err := xml.Unmarshal(data, &svg); err != nil {
		t.Fatal(err)
	}
	code, _ := qr.Encode(text, qr.M, qr.Unicode)
	size := code.Bounds().Dx() + 8
	if want := fmt.Sprintf("0 0 %d %[1]d", size); svg.ViewBox != want {
		t.Errorf("viewBox %q, want %q", svg.ViewBox, want)
	}
	drawn := map[image.Point]bool{}
	for run := range strings.SplitSeq(strings.TrimSuffix(svg.Path.Runs, "z"), "z") {
		var x, y, across, back int
		if _, err := fmt.Sscanf(run, "M%d %dh%dv1h-%d", &x, &y, &across, &back); err != nil || across != back {
			t.Fatalf("run %q: %v", run, err)
		}
		for i := range across {
			drawn[image.Pt(x+i, y)] = true
		}
	}
	for i := range size * size {
		at := image.Pt(i%size, i/size)
		module := at.Sub(image.Pt(4, 4))
		if dark := module.In(code.Bounds()) && code.At(module.X, module.Y) == color.Black; drawn[at] != dark {
			t.Fatalf("at %v: drawn is %t", at, drawn[at])
		}
	}
}

func TestLengthLimits(t *testing.T) {
	for length, accepted := range map[int]bool{0: false, 1: true, MaxBytes: true, MaxBytes + 1: false} {
		if _, err := QR(strings.Repeat("x", length)); (err == nil) != accepted {
			t.Errorf("%d bytes give %v", length, err)
		}
	}
}
