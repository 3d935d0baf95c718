package photo

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"slices"

	"github.com/kovidgoyal/imaging"
)

// LogoContentType is the media type of what Logo gives.
const LogoContentType = "image/png"

var (
	// A banner is sharp across a phone's screen, and across a page's column on a desktop.
	bannerBox = image.Pt(1440, 1080)
	logoBox   = image.Pt(640, 320)
	// A post's picture may be a long screenshot, whose text must stay legible.
	pictureBox = image.Pt(1280, 2560)
)

// Banner is Thumbnail for the picture across the top of a page.
func Banner(ctx context.Context, data []byte) ([]byte, error) {
	return convert(ctx, data, bannerBox, encodeJPEG)
}

// Picture is Thumbnail for a picture in a post.
func Picture(ctx context.Context, data []byte) ([]byte, error) {
	return convert(ctx, data, pictureBox, encodeJPEG)
}

// Logo gives an upload as an upright PNG without metadata, which keeps its transparency.
// A pale logo would be lost on white.
func Logo(ctx context.Context, data []byte) (logo []byte, isPale bool, err error) {
	logo, err = convert(ctx, data, logoBox, func(encoded *bytes.Buffer, picture image.Image) error {
		eightBit := imaging.Clone(picture)
		isPale = needsDarkGround(eightBit)
		return png.Encode(encoded, eightBit)
	})
	return logo, isPale, err
}

// needsDarkGround reports whether a picture is drawn on a transparent ground, and nearly all in light tones.
func needsDarkGround(picture *image.NRGBA) bool {
	const half, lightGrey = 0x80, 0xC0
	var clear, light, dark int
	for pixel := range slices.Chunk(picture.Pix, 4) {
		red, green, blue, alpha := pixel[0], pixel[1], pixel[2], pixel[3]
		switch grey := color.GrayModel.Convert(color.RGBA{red, green, blue, 0xFF}).(color.Gray); {
		case alpha < half:
			clear++
		case grey.Y >= lightGrey:
			light++
		default:
			dark++
		}
	}
	return clear > (light+dark)/10 && light > dark
}
