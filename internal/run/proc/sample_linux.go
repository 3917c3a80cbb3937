package proc

import (
	"bytes"
	"os"
	"strconv"
	"time"
)

// Fields of /proc/PID/stat, counted from the one after the program's name.
const (
	groupField    = 2
	firstCPUField = 11 // user and system time, then the same for children waited for
	residentField = 21
	clockTick     = 10 * time.Millisecond
)

func sampleGroup(group int) (total Usage) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if name := entry.Name(); name[0] < '0' || name[0] > '9' {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat") // it may have ended
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		if len(fields) <= residentField || number(fields[groupField]) != int64(group) {
			continue
		}
		for _, ticks := range fields[firstCPUField:][:4] {
			total.CPU += time.Duration(number(ticks)) * clockTick
		}
		total.Memory += number(fields[residentField]) * int64(os.Getpagesize())
	}
	return total
}

// ownPeak corrects the kernel's figure, which on Linux starts at the size of the parent.
func ownPeak(reported int64) int64 {
	status, _ := os.ReadFile("/proc/self/status")
	if _, rest, found := bytes.Cut(status, []byte("VmHWM:")); found {
		kib, _, _ := bytes.Cut(bytes.TrimSpace(rest), []byte(" "))
		return number(kib) << 10
	}
	return reported
}

func number(text []byte) int64 {
	n, _ := strconv.ParseInt(string(text), 10, 64)
	return n
}
