package table

import (
	"fmt"
	"math"
	"strconv"
	"time"
)

// Duration returns d in three digits and a unit, such as "1.25ms".
func Duration(d time.Duration) string {
	switch seconds := d.Seconds(); {
	case d == 0:
		return "0s"
	case seconds < 999.5e-9:
		return fmt.Sprintf("%dns", d.Nanoseconds())
	case seconds < 999.5e-6:
		return threeDigits(seconds*1e6) + "µs"
	case seconds < 999.5e-3:
		return threeDigits(seconds*1e3) + "ms"
	case seconds < 999.5:
		return threeDigits(seconds) + "s"
	case d < 100*time.Minute:
		return threeDigits(d.Minutes()) + "min"
	}
	return threeDigits(d.Hours()) + "h"
}

// Bytes returns n in three digits and a binary unit, such as "12.5MiB".
func Bytes(n int64) string {
	if n < 1000 {
		return fmt.Sprintf("%dB", n)
	}
	value, prefixes := float64(n)/1024, "KMGTPE"
	for value >= 999.5 {
		value, prefixes = value/1024, prefixes[1:]
	}
	return threeDigits(value) + prefixes[:1] + "iB"
}

func threeDigits(x float64) string {
	switch {
	case x < 9.995:
		return fmt.Sprintf("%.2f", x)
	case x < 99.95:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.0f", x)
}

// Ratio returns x in three digits, or below 1 in two.
func Ratio(x float64) string {
	if x < 0.0995 {
		return strconv.FormatFloat(x, 'f', min(9, 1-int(math.Floor(math.Log10(max(x, 1e-9))))), 64)
	}
	if x >= 99_999.5 {
		return fmt.Sprintf("%.1e", x)
	}
	return threeDigits(x)
}
