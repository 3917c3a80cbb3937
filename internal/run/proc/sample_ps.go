//go:build unix && !linux

package proc

import (
	"fmt"
	"os/exec"
	"strings"
)

type sampler struct{ group int }

func (s *sampler) sample() (total Usage) {
	list, _ := exec.Command("ps", "-A", "-o", "pgid=", "-o", "rss=").Output()
	for line := range strings.Lines(string(list)) {
		var id, kib int64
		if _, err := fmt.Sscan(line, &id, &kib); err == nil && id == int64(s.group) {
			total.Memory += kib << 10
		}
	}
	return total
}

func ownPeak(reported int64) int64 { return reported }
