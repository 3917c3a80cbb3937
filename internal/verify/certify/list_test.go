package certify

import (
	"fmt"
	"strings"
	"testing"
	"testing/iotest"

	"queens.test/queens.git/internal/dev/testkit"
)

func TestListsTakeAnyLineEnd(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
		text := iotest.OneByteReader(strings.NewReader("1 3 0 2" + end + "2,0,3,1" + end))
		if got := fmt.Sprint(testkit.Collect(t, ReadList("list", text, testkit.Empty(t, 4)))); got != "[1 3 0 2 2 0 3 1]" {
			t.Errorf("%q: %s", end, got)
		}
	}
}
