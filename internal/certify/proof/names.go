package proof

// A lit is twice its variable's index, plus 1 if negated. Variables are
// numbered as they appear, so a huge name costs no more than a small one.
type lit uint32

func (l lit) not() lit { return l ^ 1 }

// smallNames bounds the variable names that are looked up in a slice.
const smallNames = 1 << 20

// names translates literals as files write them.
type names struct {
	small  []lit // positive literals by variable name; 0 if unseen
	large  map[int32]lit
	marked []bool // by literal; all false between calls
	clause []lit
}

func newNames() names {
	return names{large: make(map[int32]lit), marked: make([]bool, 2)} // The first two places are unused, so that 0 is no literal.
}

// literals returns a number above every literal so far.
func (n *names) literals() int { return len(n.marked) }

func (n *names) newVariable() lit {
	n.marked = append(n.marked, false, false)
	return lit(len(n.marked) - 2)
}

func (n *names) literal(name int32) lit {
	sign := name >> 31 // without a branch, which signs would mispredict
	return n.variable((name^sign)-sign) | lit(sign&1)
}

func (n *names) variable(name int32) lit {
	if name >= smallNames {
		if n.large[name] == 0 {
			n.large[name] = n.newVariable()
		}
		return n.large[name]
	}
	n.small = extend(n.small, int(name)+1)
	if n.small[name] == 0 {
		n.small[name] = n.newVariable()
	}
	return n.small[name]
}

// translate drops repeats and keeps the order. The result is valid until the next call.
func (n *names) translate(clause []int32) []lit {
	n.clause = n.clause[:0]
	for _, name := range clause {
		if l := n.literal(name); !n.marked[l] {
			n.marked[l] = true
			n.clause = append(n.clause, l)
		}
	}
	n.mark(n.clause, false)
	return n.clause
}

func (n *names) mark(lits []lit, marked bool) {
	for _, l := range lits {
		n.marked[l] = marked
	}
}

// extend pads s with zeros to at least the length.
func extend[T any](s []T, length int) []T {
	if len(s) >= length {
		return s
	}
	return append(s, make([]T, length-len(s))...)
}
