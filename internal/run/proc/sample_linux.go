package proc

import (
	"cmp"
	"time"

	"github.com/prometheus/procfs"
)

const clockTick = 10 * time.Millisecond

func sampleGroup(group int) (total Usage) {
	processes, _ := procfs.AllProcs()
	for _, p := range processes {
		if stat, err := p.Stat(); err == nil && stat.PGRP == group { // it may have ended
			total.CPU += time.Duration(int(stat.UTime+stat.STime)+stat.CUTime+stat.CSTime) * clockTick
			total.Memory += int64(stat.ResidentMemory())
		}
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
