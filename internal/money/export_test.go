package money

import (
	"fmt"
	"strings"
)

// String gives a plain decimal with at least two places, such as -1200.50.
func (a Amount) String() string {
	if a < 0 {
		return "-" + (-a).String()
	}
	return strings.TrimSuffix(strings.TrimSuffix(fmt.Sprintf("%d.%04d", a/Unit, a%Unit), "0"), "0")
}
