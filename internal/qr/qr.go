// Package qr draws QR codes for screens and for print.
package qr

import (
	"fmt"
	"image/color"

	"github.com/boombuler/barcode/qr"

	"hubbub/internal/fault"
)

// ContentType is the media type of what QR gives.
const ContentType = "image/svg+xml"

// MaxBytes is the longest text. A denser code could not be scanned across a hall.
const MaxBytes = 1024

// The white border, in modules, that scanners need.
const margin = 4

// QR draws text as an SVG image, black on white with its margin, that scales to any size.
// Percent-encode a link first: scanners guess the encoding of anything outside ASCII.
func QR(text string) ([]byte, error) {
	if text == "" || len(text) > MaxBytes {
		return nil, fault.InvalidField("text", "must be 1 to %d bytes long", MaxBytes)
	}
	code, err := qr.Encode(text, qr.M, qr.Unicode)
	if err != nil {
		return nil, fmt.Errorf("encode a QR code: %w", err)
	}
	size := code.Bounds().Dx()
	dark := func(x, y int) bool { return x < size && color.GrayModel.Convert(code.At(x, y)) == color.Gray{} }
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %[1]d" shape-rendering="crispEdges">`+
		`<rect width="%[1]d" height="%[1]d" fill="#fff"/><path fill="#000" d="`, size+2*margin)
	for y := range size {
		for x := 0; x < size; x++ {
			start := x
			for dark(x, y) {
				x++
			}
			if x > start {
				svg = fmt.Appendf(svg, "M%d %dh%dv1h-%[3]dz", start+margin, y+margin, x-start)
			}
		}
	}
	return append(svg, `"/></svg>`...), nil
}
