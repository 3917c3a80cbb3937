//go:build unix

package proc

import (
	"io"
	"os"
	"os/exec"
	"strconv"
)

// guardScript waits for its input to end, which happens only if this process
// dies. It then kills the group that its mailbox names, and removes the folder.
// It must outlast a signal that is sent to a whole job.
const guardScript = `trap '' HUP INT TERM; read never
read group <&3; [ -n "$group" ] && kill -s KILL -- "-$group"; [ -n "$1" ] && rm -rf -- "$1"`

// A guard kills a process group and removes a folder if this process dies.
// Nothing inside a process can answer SIGKILL, so the guard is a shell outside it.
// A nil guard, on a system without a shell, does nothing.
type guard struct {
	shell    *exec.Cmd
	lifeline io.WriteCloser

	// The mailbox is a pipe that this process both fills and empties. The guard
	// reads it only after this process has died, so it sleeps through all calls.
	mailboxIn, mailboxOut *os.File
	mail                  []byte
}

func startGuard(dir string) *guard {
	out, in, err := os.Pipe()
	if err != nil {
		return nil
	}
	g := &guard{shell: exec.Command("/bin/sh", "-c", guardScript, "queens-guard", dir), mailboxIn: in, mailboxOut: out}
	g.shell.ExtraFiles = []*os.File{out}
	Isolate(g.shell)
	g.lifeline, err = g.shell.StdinPipe()
	if err == nil {
		err = g.shell.Start()
	}
	if err != nil {
		in.Close()
		out.Close()
		return nil
	}
	return g
}

// watch names the group to kill, until forget is called.
func (g *guard) watch(group int) {
	if g != nil {
		g.mail = []byte(strconv.Itoa(group) + "\n")
		_, _ = g.mailboxIn.Write(g.mail) // it cannot fail while this process holds both ends
	}
}

// forget takes the group back, since its number may go to a stranger once it has ended.
func (g *guard) forget() {
	if g != nil {
		_, _ = io.ReadFull(g.mailboxOut, g.mail)
	}
}

func (g *guard) dismiss() {
	if g != nil {
		Kill(g.shell.Process)
		_ = g.shell.Wait() // it was killed
		g.mailboxIn.Close()
		g.mailboxOut.Close()
	}
}
