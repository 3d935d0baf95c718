// Package picture draws the demo's photos, banner and logo, so that the binary carries no image files.
package picture

import (
	"bytes"
	"image/jpeg"
	"image/png"
)

// Neighbours in this list look well side by side.
var tablecloths = []color{0xe9b44c, 0x1f5f5b, 0xeecfb8, 0xb8402d, 0x27384f, 0xa9c4a4, 0xe58b5c}

// Photo is a JPEG of a dish on a table. The same seed gives the same picture.
func Photo(dish Dish, seed int) []byte {
	c := newCanvas(640, 480, 196, seed)
	c.table(tablecloths[seed%len(tablecloths)])
	c.napkin(polar(1.1, 0.35+0.3*c.random.Float64()))
	dish(c)
	return c.jpeg()
}

// Banner is a JPEG of a table with every dish.
func Banner() []byte {
	c := newCanvas(1440, 576, 190, 8)
	c.table(0x17403d)
	c.napkin(-1.1 + 0.7i)
	c.napkin(2.9 - 0.9i)
	c.sprinkle(260, 4, cream, 0xe9b44c, chilli)
	Tea(c.at(-3.3+1.0i, 0.55))
	Skewers(c.at(-2.75-0.75i, 0.88))
	Tart(c.at(-1.7+0.9i, 0.7))
	Tea(c.at(-1.25-1.15i, 0.42))
	Hotpot(c.at(2.35+0.8i, 0.88))
	Dumplings(c.at(1.95-1.0i, 0.72))
	Tart(c.at(3.5-0.6i, 0.55))
	Noodles(c.at(0.05, 1.05))
	return c.jpeg()
}

// Logo is a PNG of a lantern.
func Logo() []byte {
	const red, gold = 0xc8321e, 0xe9b44c
	c := newCanvas(192, 192, 92, 0)
	c.fill(line(-0.98i, 0.94i, 0.05), gold)
	c.fill(line(-0.26-0.68i, 0.26-0.68i, 0.11), gold)
	c.fill(line(-0.26+0.6i, 0.26+0.6i, 0.11), gold)
	c.fill(oval(-0.04i, 0.86, 0.66), red)
	for _, width := range []float64{0.52, 0.2} {
		c.fill(oval(-0.04i, 0.65i, width+0.025), gold)
		c.fill(oval(-0.04i, 0.65i, width-0.025), red)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, c.RGBA) // a buffer takes every write
	return file.Bytes()
}

func (c *canvas) table(cloth color) {
	for i := 0; i < len(c.Pix); i += 4 {
		c.Pix[i], c.Pix[i+1], c.Pix[i+2], c.Pix[i+3] = uint8(cloth>>16), uint8(cloth>>8), uint8(cloth), 0xff
	}
	c.blend(disc(-1.2-1i, 1), white, 0.14, 3)
}

func (c *canvas) napkin(at point) {
	turn := c.random.Float64()
	c.blend(tile(at, 0.8, turn), white, 0.2, 0)
	for _, stripe := range []float64{-0.6, -0.52, 0.52, 0.6} {
		c.blend(line(at+complex(-0.72, stripe)*polar(1, turn), at+complex(0.72, stripe)*polar(1, turn), 0.012), white, 0.35, 0)
	}
}

func (c *canvas) jpeg() []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, c.RGBA, &jpeg.Options{Quality: 95}) // a buffer takes every write
	return file.Bytes()
}
