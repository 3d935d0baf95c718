package picture

// A Dish is seen from above, and fills a circle of radius 1. No two servings are quite alike.
type Dish func(*canvas)

const cream, leafGreen, paleGreen, chilli color = 0xfbf3e2, 0x3f8a3a, 0x9ccb5a, 0xd2301f

func (c *canvas) glaze() color {
	return pick[color](c, cream, cream, 0x22344a, 0xdbe9e2, 0x2b2624, 0xe9eef6)
}

// vessel paints a plate or a bowl, and what covers its bottom.
func (c *canvas) vessel(glaze, inside color, radius float64) {
	c.raise(disc(0, 1), glaze, 0.08)
	c.blend(arc(0, polar(0.97, 0.64), 0.16, 0.012), white, 0.6, 0.02)
	c.blend(ring(0, 0.92, 0.007), pick[color](c, 0x2f5f9e, 0xc9a04a, chilli), 0.8, 0)
	c.fill(disc(0, radius), inside)
	c.blend(arc(0, polar(radius-0.02, 0.64), 0.24, 0.025), black, 0.2, 0.09)
}

func (c *canvas) leaf(stem, tip point, paint color) {
	half := (tip - stem) / 2
	c.raise(oval(stem+half, half, length(half)*0.5), paint, 0.014)
	c.blend(line(stem, stem+half*1.7, 0.005), white, 0.35, 0)
}

func (c *canvas) sprinkle(count int, radius float64, paints ...color) {
	for range count {
		c.raise(oval(c.somewhere(radius), polar(0.02, c.random.Float64()), 0.01), pick(c, paints...), 0.004)
	}
}

func (c *canvas) scallions(count int, radius float64) {
	for range count {
		c.raise(ring(c.somewhere(radius), 0.028, 0.011), pick(c, leafGreen, paleGreen, paleGreen, chilli), 0.008)
	}
}

func (c *canvas) chopsticks() {
	along, wood := polar(1, 0.27+c.random.Float64()*0.04), pick[color](c, 0x2b1a12, 0xe2b877, 0x8c1c13)
	c.raise(line(1.14-along, 1.14+along*1.1, 0.022), wood, 0.03)
	c.raise(line(1.22-along, 1.27+along*1.1, 0.022), wood, 0.03)
}

func Noodles(c *canvas) {
	c.vessel(c.glaze(), pick[color](c, 0xc8792b, 0xb63a1b, 0xe2bd82, 0x7d4420), 0.84)
	wheat := pick[color](c, 0xf6d98a, 0xfbeccb, 0xf3c95f)
	for range 12 {
		centre, turn := c.somewhere(0.33), c.random.Float64()
		for strand := range 3 {
			c.raise(arc(centre, polar(0.24+0.052*float64(strand), turn), 0.24, 0.021), wheat, 0.009)
		}
	}
	turn := c.random.Float64()
	for i := range 4 {
		c.leaf(polar(0.25, turn), polar(0.82, turn+0.035*float64(i-2)), pick(c, leafGreen, 0x5aa544, 0x2f7334))
	}
	meat := pick[color](c, 0xe3a48c, 0x8a4630)
	for i := range 3 {
		at := polar(0.52, turn+0.24+0.07*float64(i))
		c.raise(disc(at, 0.21), 0x6b2f1c, 0.02)
		c.fill(disc(at, 0.185), meat)
		c.blend(arc(at, polar(0.1, turn), 0.3, 0.014), cream, 0.6, 0.02)
	}
	for i := range 1 + c.random.IntN(2) {
		facing := turn + 0.62 + 0.12*float64(i)
		c.raise(oval(polar(0.52, facing), polar(0.23, facing), 0.17), 0xfffaf0, 0.025)
		c.ball(polar(0.55, facing), 0.1, 0xf7a21b)
	}
	c.scallions(16, 0.3)
	c.sprinkle(24, 0.7, cream, black)
	c.chopsticks()
}

func Dumplings(c *canvas) {
	c.raise(disc(0, 1), 0xdcae6c, 0.1)
	c.blend(ring(0, 0.94, 0.006), 0x8a5a26, 0.6, 0)
	c.fill(disc(0, 0.87), 0xa9753a)
	for y := -0.7; y < 0.8; y += 0.14 {
		half := 0.8 * (1 - 0.78*y*y)
		c.fill(line(complex(-half, y), complex(half, y), 0.052), 0xd3a15e)
	}
	c.around(7, 0.8, func(at point, _ float64) { c.leaf(0, at, pick(c, 0x79b24c, paleGreen)) })
	c.blend(arc(0, polar(0.85, 0.64), 0.24, 0.03), black, 0.3, 0.1)
	doughs := pick(c, []color{cream}, []color{cream}, []color{cream, 0xf6cf6b, 0xf1b5b0, 0xbfd98c}, []color{0xf6d98a, cream})
	count := 4 + c.random.IntN(3)
	radius := 0.41 - 0.028*float64(count)
	bun := func(at point, _ float64) {
		c.ball(at, radius, pick(c, doughs...))
		c.around(11, radius*0.42, func(bend point, turn float64) {
			c.blend(arc(at+bend, polar(radius*0.42, turn+0.3), 0.15, 0.005), 0x9c7040, 0.45, 0.016)
		})
		c.ball(at, 0.036, 0xf07c1e)
	}
	if c.around(count, 0.8-radius, bun); count == 6 {
		bun(0, 0)
	}
	c.chopsticks()
}

func Skewers(c *canvas) {
	glaze := c.glaze()
	c.vessel(glaze, glaze, 0.8)
	along := polar(1, 0.85+c.random.Float64()*0.3)
	c.around(5, 0.8, func(at point, _ float64) { c.leaf(at*0.2, at, pick(c, leafGreen, 0x79b24c)) })
	meat := pick[color](c, 0x93401f, 0xc0692a, 0xa8321a)
	for _, side := range []float64{-0.48, -0.16, 0.16, 0.48} {
		on := func(x float64) point { return complex(x, side) * along }
		c.raise(line(on(-1.15), on(0.8), 0.014), 0xe8c88f, 0.025)
		for i := range 5 {
			at, paint := on(-0.48+0.245*float64(i)), meat
			if i%2 == 1 {
				paint = pick(c, chilli, leafGreen, 0xf4b62a, 0xf0dfc0, 0x7d3a6b)
			}
			c.raise(tile(at, 0.125-0.018*float64(i%2), c.random.Float64()), paint, 0.025)
			c.blend(disc(at-0.04-0.04i, 0.035), white, 0.3, 0.08)
			for _, mark := range []point{-0.04, 0.04} {
				c.blend(line(at+(mark-0.03-0.07i)*along, at+(mark+0.03+0.07i)*along, 0.011), black, 0.5, 0.02)
			}
		}
	}
	c.sprinkle(60, 0.72, cream, cream, paleGreen)
}

func Hotpot(c *canvas) {
	metal, handle := pick[color](c, 0x2b2624, 0xb9783f, 0xc9ccd1), polar(1, c.random.Float64()*0.2-0.1)
	c.raise(ring(handle, 0.19, 0.035), metal, 0.05)
	c.raise(ring(-handle, 0.19, 0.035), metal, 0.05)
	c.vessel(metal, pick[color](c, 0xb3200f, 0xcf4a17, 0xb3200f, 0xe3a53c), 0.88)
	for range 40 {
		c.blend(disc(c.somewhere(0.78), 0.015+0.05*c.random.Float64()), 0xffb02e, 0.45, 0)
	}
	served := c.random.IntN(4)
	c.around(8, 0.57, func(at point, turn float64) {
		switch served++; served % 4 {
		case 0: // tofu
			c.raise(tile(at*1.12, 0.12, turn), cream, 0.02)
			c.raise(tile(at*0.8, 0.11, turn+0.1), 0xfff9ec, 0.02)
		case 1: // a mushroom
			c.ball(at, 0.18, 0x5d3420)
			c.around(3, 0.11, func(tip point, _ float64) { c.fill(oval(at, tip, 0.018), 0xf0dfc0) })
		case 2:
			for _, spread := range []float64{-0.04, 0.04, 0} {
				c.leaf(at*0.5, polar(0.85, turn+spread), pick(c, leafGreen, 0x5aa544))
			}
		default: // lotus root
			c.raise(disc(at, 0.19), 0xf5e2c4, 0.02)
			c.around(7, 0.11, func(hole point, _ float64) { c.fill(oval(at+hole, hole*0.4, 0.027), 0xb8461c) })
		}
	})
	for range 7 {
		c.raise(oval(c.somewhere(0.24), polar(0.13, c.random.Float64()), 0.032), pick[color](c, 0x8c1208, 0xe5391f), 0.014)
	}
	c.scallions(12, 0.35)
	c.sprinkle(30, 0.8, cream)
}

func Tart(c *canvas) {
	glaze := c.glaze()
	c.vessel(glaze, glaze, 0.86)
	c.raise(disc(0, 0.74), 0xd99a4e, 0.04)
	c.around(26, 0.72, func(at point, _ float64) { c.ball(at, 0.075, 0xe0a55a) })
	c.fill(disc(0, 0.67), pick[color](c, 0xfdeab8, 0x4a2618, 0xf9d3d6, 0xf9d55c, 0xb5cf7e))
	fruits := []func(point, float64){
		func(at point, turn float64) { // a strawberry
			c.raise(oval(at, polar(0.16, turn), 0.12), 0xdc2435, 0.025)
			c.fill(oval(at, polar(0.11, turn), 0.07), 0xf4707a)
			c.blend(oval(at, polar(0.08, turn), 0.02), white, 0.8, 0.03)
		},
		func(at point, _ float64) { c.slice(at, 0.15, 0x7fb535) },
		func(at point, _ float64) { c.slice(at, 0.15, 0xf78f1e) },
	}
	c.around(9, 0.48, pick(c, fruits...))
	berry := pick[color](c, 0x37407e, 0xb3173c, 0x37407e)
	c.around(8, 0.22, func(at point, _ float64) { c.ball(at, 0.075, berry) })
	c.around(3, 0.2, func(tip point, _ float64) { c.leaf(0, tip, 0x4fa34a) })
	c.ball(0, 0.06, 0xdc2435)
	c.sprinkle(30, 0.62, white)
}

// slice paints one of a citrus fruit.
func (c *canvas) slice(at point, radius float64, paint color) {
	c.raise(disc(at, radius), paint, 0.018)
	c.blend(ring(at, radius*0.85, radius*0.05), cream, 0.9, 0)
	c.around(9, radius*0.82, func(tip point, _ float64) { c.blend(line(at, at+tip, radius*0.025), cream, 0.8, 0) })
}

func Tea(c *canvas) {
	glaze := c.glaze()
	c.vessel(glaze, glaze, 0.78)
	handle := polar(1, c.random.Float64())
	c.raise(line(handle*0.6, handle*0.93, 0.075), glaze, 0.05)
	c.raise(disc(0, 0.68), glaze, 0.08)
	c.blend(arc(0, polar(0.655, 0.64), 0.18, 0.01), white, 0.7, 0.02)
	c.fill(disc(0, 0.6), pick[color](c, 0xc9701c, 0x9db548, 0xa82336, 0xe0a934, 0x8a3c14))
	c.blend(disc(0.08+0.1i, 0.3), 0xffd98a, 0.3, 0.5)
	c.blend(arc(0, polar(0.57, 0.64), 0.24, 0.025), black, 0.25, 0.08)
	if at := c.somewhere(0.16); c.random.IntN(2) == 0 {
		c.slice(at, 0.27, pick[color](c, 0xf7cf35, 0xf78f1e))
		c.around(2, 0.3, func(tip point, _ float64) { c.leaf(at+tip*0.2, at+tip*1.2, 0x4fa34a) })
	} else {
		petals := pick(c, cream, 0xf6b3c0, 0xfbdc72)
		for _, reach := range []float64{0.19, 0.12} {
			c.around(13, reach, func(petal point, _ float64) { c.raise(oval(at+petal, petal*0.75, 0.036), petals, 0.01) })
		}
		c.ball(at, 0.06, 0xf2a71b)
	}
	c.around(5, 1.14, func(at point, turn float64) { c.leaf(at, at+polar(0.3, turn+0.2), pick(c, leafGreen, 0x2f7334)) })
}
