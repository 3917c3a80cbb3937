package deduce

import (
	"slices"

	"queens.test/queens.git/encode/cnf"
)

// A lit is a literal as an index: twice its variable, plus 1 if it is negative.
type lit int32

func fromCNF(l cnf.Lit) lit {
	if l < 0 {
		return lit(-2*l + 1)
	}
	return lit(2 * l)
}

func (l lit) cnf() cnf.Lit   { return cnf.Lit(l>>1) * cnf.Lit(1-2*(l&1)) }
func (l lit) not() lit       { return l ^ 1 }
func (l lit) variable() int  { return int(l >> 1) }
func (l lit) positive() bool { return l&1 == 0 }

// A ref is where a clause's literals start in the arena. Its header is before them.
type ref int32

const (
	noClause ref = 0

	numberField = 3 // clauses are numbered as they are added
	lengthField = 2
	resumeField = 1 // where the last search for a watch ended, which keeps long clauses linear
)

type watch struct {
	blocker lit // if this is true, so is the clause
	clause  ref // negated if the clause is binary, and so has no literal but the blocker
}

// A propagator is unit propagation with two watched literals.
type propagator struct {
	arena   []lit
	clauses int
	watches [][]watch // by literal
	holds   []bool    // by literal
	reasons []ref     // by variable
	places  []int32   // by variable, in the trail
	trail   []lit
	head    int // the literals before it have been propagated
	root    int // and those before it follow from the clauses alone

	refuted  bool
	conflict ref // the clause that the last conflict left false
	inClause []bool
}

func newPropagator(f *cnf.Formula, variables int) *propagator {
	slots := 2*variables + 2
	p := &propagator{
		watches: make([][]watch, slots), holds: make([]bool, slots), inClause: make([]bool, slots),
		reasons: make([]ref, variables+1), places: make([]int32, variables+1), trail: make([]lit, 0, variables),
	}
	counts, size := make([]int32, slots), 0
	for clause := range f.Clauses() {
		size += numberField + len(clause)
		for _, l := range clause[:min(2, len(clause))] {
			counts[fromCNF(l)]++
		}
	}
	p.arena = make([]lit, 0, size)
	all := make([]watch, 2*f.Len())
	for l, count := range counts {
		p.watches[l], all = all[:0:count], all[count:]
	}
	var lits []lit
	for clause := range f.Clauses() {
		lits = lits[:0]
		for _, l := range clause {
			lits = append(lits, fromCNF(l))
		}
		p.add(lits)
	}
	return p
}

func (p *propagator) literals(c ref) []lit { return p.arena[c : c+ref(p.arena[c-lengthField])] }
func (p *propagator) number(c ref) int     { return int(p.arena[c-numberField]) }
func (p *propagator) fails(l lit) bool     { return p.holds[l.not()] }

// store copies a clause to the arena, without repeated literals.
func (p *propagator) store(lits []lit) ref {
	p.arena = append(p.arena, lit(p.clauses), 0, 2)
	p.clauses++
	c := ref(len(p.arena))
	for _, l := range lits {
		if !p.inClause[l] {
			p.inClause[l] = true
			p.arena = append(p.arena, l)
		}
	}
	for _, l := range lits {
		p.inClause[l] = false
	}
	p.arena[c-lengthField] = lit(len(p.arena) - int(c))
	return c
}

// watch makes a clause watch its first two literals.
func (p *propagator) watch(c ref) {
	lits := p.literals(c)
	if len(lits) == 2 {
		c = -c
	}
	p.watches[lits[0]] = append(p.watches[lits[0]], watch{lits[1], c})
	p.watches[lits[1]] = append(p.watches[lits[1]], watch{lits[0], c})
}

// add adds a clause. Nothing may be assumed.
func (p *propagator) add(clause []lit) {
	c := p.store(clause)
	if p.refuted {
		return
	}
	lits, alive := p.literals(c), 0
	for i, l := range lits {
		if !p.fails(l) {
			lits[alive], lits[i] = l, lits[alive]
			alive++
		}
	}
	switch {
	case alive == 0:
		p.refuted, p.conflict = true, c
	case alive > 1:
		p.watch(c)
	case !p.holds[lits[0]]:
		p.assign(lits[0], c)
		p.refuted = !p.propagate()
		p.root = len(p.trail)
	}
}

func (p *propagator) assign(l lit, reason ref) {
	p.holds[l], p.reasons[l.variable()], p.places[l.variable()] = true, reason, int32(len(p.trail))
	p.trail = append(p.trail, l)
}

// undo shortens the trail to a length at which propagation was complete.
func (p *propagator) undo(length int) {
	for _, l := range p.trail[length:] {
		p.holds[l] = false
	}
	p.trail, p.head = p.trail[:length], length
}

// propagate draws all unit consequences, and reports whether it met no conflict.
func (p *propagator) propagate() bool {
	for p.head < len(p.trail) {
		p.head++
		consistent := p.visit(p.trail[p.head-1].not())
		if !consistent {
			return false
		}
	}
	return true
}

// visit looks at the clauses that watch a literal which has turned false.
func (p *propagator) visit(lost lit) bool {
	watches, kept := p.watches[lost], 0
	for i, w := range watches {
		if w.clause > 0 && !p.holds[w.blocker] {
			var moved bool
			w.blocker, moved = p.rewatch(w.clause, lost)
			if moved {
				continue
			}
		}
		watches[kept] = w
		kept++
		switch c := max(w.clause, -w.clause); {
		case p.holds[w.blocker]:
		case p.fails(w.blocker):
			p.conflict, p.watches[lost] = c, slices.Delete(watches, kept, i+1)
			return false
		default:
			p.assign(w.blocker, c)
		}
	}
	if kept < len(watches) {
		p.watches[lost] = watches[:kept]
	}
	return true
}

// rewatch moves a watch off a false literal if it must and can. It returns the clause's other watch.
func (p *propagator) rewatch(c ref, lost lit) (other lit, moved bool) {
	lits := p.literals(c)
	other = lits[0] ^ lits[1] ^ lost
	if p.holds[other] {
		return other, false
	}
	i := int(p.arena[c-resumeField])
	for range len(lits) - 2 {
		if l := lits[i]; !p.fails(l) {
			lits[0], lits[1], lits[i] = other, l, lost
			p.arena[c-resumeField] = lit(i)
			p.watches[l] = append(p.watches[l], watch{other, c})
			return other, true
		}
		i++
		if i == len(lits) {
			i = 2
		}
	}
	return other, false
}
