// Package phrase puts numbers, lists and unknown names into words for messages and reports.
package phrase

import (
	"fmt"
	"strconv"
	"strings"
)

// Counted returns, for example, "1 run" or "2 runs".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// List joins one or more items as in "a, b and c".
func List(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// Ranges writes rising numbers as in "0-2" and "5", with dash between the ends of consecutive ones.
func Ranges(numbers []int, dash string) (ranges []string) {
	for len(numbers) > 0 {
		length := 1
		for length < len(numbers) && numbers[length] == numbers[0]+length {
			length++
		}
		text := strconv.Itoa(numbers[0])
		if length > 1 {
			text += dash + strconv.Itoa(numbers[length-1])
		}
		ranges, numbers = append(ranges, text), numbers[length:]
	}
	return ranges
}
