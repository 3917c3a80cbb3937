// Package stretches writes runs of consecutive numbers by their ends.
package stretches

import "strconv"

// Of returns rising numbers as in "0-2" and "5", with dash between the ends.
func Of(numbers []int, dash string) (stretches []string) {
	for len(numbers) > 0 {
		length := 1
		for length < len(numbers) && numbers[length] == numbers[0]+length {
			length++
		}
		text := strconv.Itoa(numbers[0])
		if length > 1 {
			text += dash + strconv.Itoa(numbers[length-1])
		}
		stretches, numbers = append(stretches, text), numbers[length:]
	}
	return stretches
}
