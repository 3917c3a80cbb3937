package run

// A Verdict is the outcome of a run, or of one call of a solver.
// Its public name is compare.Verdict, which documents each value.
type Verdict string

// The verdicts.
const (
	Agree        Verdict = "agree"
	Wrong        Verdict = "wrong"
	Crashed      Verdict = "crashed"
	Unreadable   Verdict = "unreadable"
	Timeout      Verdict = "timeout"
	OutOfMemory  Verdict = "out-of-memory"
	Unsupported  Verdict = "unsupported"
	Unchecked    Verdict = "unchecked"
	WrongFormula Verdict = "wrong-formula"
	NoFormula    Verdict = "no-formula"

	// Setup says that the run shows nothing about the engine, because the machine
	// or the command line is at fault: a full disk, a mistyped program, a malformed
	// encoding. It ends the command, and is never stored or shown in a table.
	Setup Verdict = "setup"
)

// Fault reports whether v shows a defect, either of the engine or of the program that made its formula.
func (v Verdict) Fault() bool {
	switch v {
	case Wrong, Crashed, Unreadable, WrongFormula, NoFormula:
		return true
	}
	return false
}
