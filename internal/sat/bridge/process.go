package bridge

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"time"

	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/run"
	"queens.test/queens.git/internal/run/proc"
)

// An operation is a kind of request. c/bridge.c has the same list, and describes the protocol.
type operation uint32

const (
	opInit operation = iota
	opAdd
	opAssume
	opSolve
	opVal
	opFailed
	opRelease
	opSignature
)

func appendRequest(to []byte, op operation, lits []cnf.Lit) []byte {
	to = binary.NativeEndian.AppendUint32(to, uint32(op))
	to = binary.NativeEndian.AppendUint32(to, uint32(len(lits)))
	for _, l := range lits {
		to = binary.NativeEndian.AppendUint32(to, uint32(l))
	}
	return to
}

// launch moves the pipes out of the library's reach before any of its code
// runs: a constructor may print before main does anything. Shrinking a crash
// would leave a core file for each try.
const launch = `ulimit -c 0; exec "$@" 3<&0 4>&1 </dev/null >/dev/null`

var errGarbled = run.Errorf(run.Crashed, "the library has written to a file descriptor that is not its own")

// A process is a running bridge.
type process struct {
	requests *os.File
	replies  *bufio.Reader
	memory   int64 // its limit
	stop     context.CancelCauseFunc
	hangUp   func()        // tells proc.Run that no more replies will be read
	ended    chan struct{} // closed once exit and cause are set
	exit     proc.Exit
	cause    error // why it was stopped, such as the memory limit

	retire  *time.Timer   // set while it waits in a pool
	used    proc.Usage    // so far
	charged time.Duration // the part of used.CPU that some session has reported
}

func (l Library) start() (*process, error) {
	stdin, requests, err := os.Pipe()
	if err != nil {
		return nil, run.Errorf(run.Setup, "%v", err)
	}
	defer stdin.Close()
	alive, stop := context.WithCancelCause(context.Background())
	reading, hangUp := context.WithCancel(alive)
	p := &process{requests: requests, memory: l.memory, stop: stop, hangUp: hangUp, ended: make(chan struct{})}
	command := proc.Command{Args: []string{"/bin/sh", "-c", launch, "queens-bridge", l.program, l.path}, Stdin: stdin, Memory: l.memory}
	started := make(chan io.Reader)
	go func() {
		defer close(p.ended)
		defer requests.Close()
		p.exit, p.cause = proc.Run(alive, command, func(stdout io.Reader) error {
			started <- stdout
			<-reading.Done()
			return nil
		})
	}()
	select {
	case stdout := <-started:
		p.replies = bufio.NewReader(stdout)
		return p, nil
	case <-p.ended:
		return nil, p.cause
	}
}

// exchange sends requests, of which only the last has a reply, and returns its
// count answers. After an error the process is dead.
func (p *process) exchange(ctx context.Context, requests []byte, count int) (answers []int32, err error) {
	spare := context.AfterFunc(ctx, func() { p.stop(nil) })
	_, err = p.requests.Write(requests)
	if err == nil {
		answers, err = p.readReply(count)
	}
	if err != nil { // The process has died. If it only closed its pipes, it is killed when ctx ends.
		p.hangUp()
		<-p.ended
	}
	if spared := spare(); spared && err == nil {
		return answers, nil
	}
	p.close()
	p.used = proc.Usage{CPU: max(p.used.CPU, p.exit.CPU), Memory: max(p.used.Memory, p.exit.Memory)}
	return nil, cmp.Or(context.Cause(ctx), p.cause, p.death())
}

func (p *process) readReply(count int) ([]int32, error) {
	var announced uint32
	if err := binary.Read(p.replies, binary.NativeEndian, &announced); err != nil {
		return nil, err
	}
	if announced != uint32(count) {
		p.stop(errGarbled)
		return nil, errGarbled
	}
	answers, usage := make([]int32, count), make([]int64, 2)
	if err := cmp.Or(binary.Read(p.replies, binary.NativeEndian, answers), binary.Read(p.replies, binary.NativeEndian, usage)); err != nil {
		return nil, err
	}
	p.used = proc.Usage{CPU: time.Duration(usage[0]) * time.Microsecond, Memory: usage[1]}
	return answers, nil
}

func (p *process) death() error {
	said := lastLines(p.said())
	if proc.SanitizerReports(p.said()) != nil { // a report ends in a legend, and not in its cause
		said = proc.QuoteComplaint(p.said())
	}
	cause := fmt.Sprintf("the library's process ended (%s); it said %s", p.exit.Status, said)
	return &run.Error{Verdict: run.Crashed, Cause: cause, Exit: p.exit.Status}
}

// said returns the standard error of a process that has ended.
func (p *process) said() string { return p.exit.Stderr.String() }

func (p *process) close() {
	p.stop(nil)
	<-p.ended
}
