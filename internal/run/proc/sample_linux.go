package proc

import (
	"cmp"
	"syscall"
	"time"

	"github.com/prometheus/procfs"
)

const clockTick = 10 * time.Millisecond

// A sampler looks at the processes of one group.
type sampler struct {
	group    int
	members  procfs.Procs
	nextScan time.Time
}

// scanPause is how much longer than a search of all processes the pause after
// it is. A busy node has thousands, and the time is billed to the engine.
const scanPause = 50

func (s *sampler) sample() (total Usage) {
	start, candidates := time.Now(), s.members
	scans := start.After(s.nextScan)
	if scans {
		candidates, _ = procfs.AllProcs()
	}
	s.members = nil
	for _, p := range candidates {
		if group, err := syscall.Getpgid(p.PID); err != nil || group != s.group {
			continue
		}
		if stat, err := p.Stat(); err == nil { // it may have ended
			s.members = append(s.members, p)
			total.CPU += time.Duration(int(stat.UTime+stat.STime)+stat.CUTime+stat.CSTime) * clockTick
			total.Memory += int64(stat.ResidentMemory())
		}
	}
	if scans {
		s.nextScan = time.Now().Add(min(scanPause*time.Since(start), time.Second))
	}
	return total
}

// ownPeak corrects the kernel's figure, which on Linux starts at the size of the parent.
func ownPeak(reported int64) int64 {
	self, err := procfs.Self()
	if err != nil {
		return reported
	}
	status, _ := self.NewStatus()
	return cmp.Or(int64(status.VmHWM), reported)
}
