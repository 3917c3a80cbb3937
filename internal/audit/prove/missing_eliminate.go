package prove

import (
	"cmp"
	"container/heap"
	"context"
	"encoding/binary"
	"slices"

	"queens.test/queens.git/board"
	"queens.test/queens.git/encode/cnf"
	"queens.test/queens.git/internal/geometry"
)

// The sizes at which elimination is given up.
const (
	maxResolvents = 4_000_000 // of one variable
	maxHeld       = 60_000_000
	clauseCost    = 16 // the memory that a clause takes beside its literals, counted in literals
)

// An elimination resolves away the auxiliary variables of the spanning groups
// that have no value, after Davis and Putnam (1960). Those variables can be set
// for a solution exactly if it satisfies the clauses that remain, so each of
// those is required. A clause that the rules imply is dropped at once. That
// loses nothing, as every solution satisfies it, and it keeps the work small.
type elimination struct {
	*missingClaim
	taken int // how many of the inputs have been added

	clauses   [][]cnf.Lit     // nil once resolved
	seen      map[string]bool // every clause so far, by its key
	held      int             // the size of all those
	uses      map[cnf.Lit]*use
	agenda    agenda
	abandoned bool   // It has grown too large, and will never finish.
	key       []byte // scratch
}

// A use is the clauses of a variable. Index 0 is for its positive literal, and 1 for its negative one.
type use struct {
	variable cnf.Lit
	clauses  [2][]int32
	counts   [2]int // of those not yet resolved
	place    int    // in the agenda, or -1
}

// cost returns by how many clauses the formula may grow if the variable is eliminated.
func (u *use) cost() int { return u.counts[0]*u.counts[1] - u.counts[0] - u.counts[1] }

func side(l cnf.Lit) int {
	if l < 0 {
		return 1
	}
	return 0
}

func (q *missingClaim) newElimination() *elimination {
	return &elimination{missingClaim: q, seen: make(map[string]bool), uses: make(map[cnf.Lit]*use)}
}

// inputs returns how many clauses there are to start from: the residue of the lines, and the spanning ones.
func (e *elimination) inputs() int { return len(e.residue) + e.partition.spanning.Len() }

func (e *elimination) input(i int) []cnf.Lit {
	if i < len(e.residue) {
		return e.residue[i]
	}
	e.answer.use(Rules)
	return e.partition.spanning.Clause(i - len(e.residue))
}

func (e *elimination) finished() bool {
	return !e.abandoned && e.taken == e.inputs() && len(e.agenda) == 0
}

// effort returns how many resolvents a round may make.
func (e *elimination) effort(round int) int { return (8*e.inputs() + 2000) << (2 * round) }

// advance works until it has made about so many resolvents, or many regions wait. It returns how many it made.
func (e *elimination) advance(ctx context.Context, effort int) (work int) {
	going := func() bool { return !e.abandoned && len(e.regions) < maxRegions && ctx.Err() == nil }
	for ; e.taken < e.inputs() && going(); e.taken++ {
		e.add(slices.Clone(e.input(e.taken)))
	}
	for e.taken == e.inputs() && len(e.agenda) > 0 && going() {
		next := e.agenda[0]
		resolvents := next.counts[0] * next.counts[1]
		e.abandoned = resolvents > maxResolvents
		if e.abandoned || work+resolvents > effort {
			break
		}
		work += resolvents
		e.answer.use(Elimination)
		e.eliminate(ctx, heap.Pop(&e.agenda).(*use))
	}
	return work
}

// eliminate replaces the clauses of a variable by all their resolvents.
func (e *elimination) eliminate(ctx context.Context, u *use) {
	var sides [2][][]cnf.Lit
	for i, numbers := range u.clauses {
		for _, number := range numbers {
			if clause := e.clauses[number]; clause != nil {
				e.clauses[number] = nil
				e.count(clause, -1)
				sides[i] = append(sides[i], slices.DeleteFunc(clause, func(l cnf.Lit) bool { return l.Var() == u.variable }))
			}
		}
	}
	delete(e.uses, u.variable)
	for _, positive := range sides[0] {
		for _, negative := range sides[1] {
			e.add(slices.Concat(positive, negative))
		}
		e.abandoned = ctx.Err() != nil || e.held > maxHeld
		if e.abandoned {
			return
		}
	}
}

// add takes over a clause, unless it says nothing new. If all its variables have a value, it is required.
func (e *elimination) add(clause []cnf.Lit) {
	clause, tautology := normal(clause)
	if tautology || e.rules.imply(clause) {
		return
	}
	clause = e.rules.shorten(clause)
	e.key = e.key[:0]
	for _, l := range clause {
		e.key = binary.AppendVarint(e.key, int64(l))
	}
	if e.seen[string(e.key)] {
		return
	}
	e.seen[string(e.key)] = true
	e.held += len(clause) + clauseCost
	known := true
	for _, l := range clause {
		if e.rules.knows(l.Var()) {
			continue
		}
		known = false
		u := e.uses[l.Var()]
		if u == nil {
			u = &use{variable: l.Var()}
			e.uses[l.Var()] = u
			heap.Push(&e.agenda, u)
		}
		u.clauses[side(l)] = append(u.clauses[side(l)], int32(len(e.clauses)))
	}
	if known {
		e.require(clause)
		return
	}
	e.clauses = append(e.clauses, clause)
	e.count(clause, 1)
}

// count adds a clause to the counts of its variables, or takes it away.
func (e *elimination) count(clause []cnf.Lit, change int) {
	for _, l := range clause {
		if u := e.uses[l.Var()]; u != nil && u.place >= 0 {
			u.counts[side(l)] += change
			heap.Fix(&e.agenda, u.place)
		}
	}
}

// normal sorts a clause by its variables and drops repeats. It reports whether it has a variable both ways.
func normal(clause []cnf.Lit) (_ []cnf.Lit, tautology bool) {
	slices.SortFunc(clause, func(a, b cnf.Lit) int { return cmp.Or(cmp.Compare(a.Var(), b.Var()), cmp.Compare(a, b)) })
	clause = slices.Compact(clause)
	for i := 1; i < len(clause); i++ {
		if clause[i] == -clause[i-1] {
			return clause, true
		}
	}
	return clause, false
}

// shorten drops a literal "queen on a" from a clause that also has "no queen on b",
// where b attacks a. A solution with a queen on a has none on b, and so satisfies what is left.
func (r *rules) shorten(clause []cnf.Lit) []cnf.Lit {
	var denied []board.Square
	for _, l := range clause {
		if c := r.queenDenied(l); c != noCell {
			denied = append(denied, r.cells[c].Square)
		}
	}
	return slices.DeleteFunc(clause, func(l cnf.Lit) bool {
		c := r.queenDenied(-l)
		return c != noCell && geometry.Attacked(r.cells[c].Square, denied)
	})
}

// An agenda is a heap of variables, the cheapest to eliminate first.
type agenda []*use

func (a agenda) Len() int           { return len(a) }
func (a agenda) Less(i, j int) bool { return a[i].cost() < a[j].cost() }

func (a agenda) Swap(i, j int) {
	a[i], a[j] = a[j], a[i]
	a[i].place, a[j].place = i, j
}

func (a *agenda) Push(item any) {
	u := item.(*use)
	u.place, *a = len(*a), append(*a, u)
}

func (a *agenda) Pop() any {
	u := (*a)[len(*a)-1]
	u.place, *a = -1, (*a)[:len(*a)-1]
	return u
}
