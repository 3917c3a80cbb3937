package encode

import "queens.test/queens.git/encode/cnf"

// breakSymmetry adds the lex-leader constraints of Crawford, Ginsberg, Luks and
// Roy (1996). The smallest board of a class has the earliest queens, so read
// row by row as bits it is at least as large as each of its images.
// A square's variable is its number plus offset.
func (b *builder) breakSymmetry(offset cnf.Lit) {
	p := b.problem
	if !p.Unique() {
		return
	}
	for _, symmetry := range p.Symmetries()[1:] {
		var equal cnf.Lit // the bits so far are the same; 0 before the first
		for s, number := range b.open.all() {
			if b.failedAt(number) {
				return
			}
			// A symmetry of the problem maps open squares to open squares.
			x, y := offset+number, offset+b.open.number(symmetry.Square(p.Size(), s))
			if x == y {
				continue
			}
			// next is defined both ways, so that a board keeps its one model.
			next := b.sink.NewVar()
			b.addIf(equal, x, -y)
			b.addIf(equal, x, next)
			b.addIf(equal, -y, next)
			b.addIf(next, -x, y)
			if equal != 0 {
				b.addIf(0, -next, equal)
			}
			equal = next
		}
	}
}

func (b *builder) addIf(condition, x, y cnf.Lit) {
	b.lits = append(b.lits[:0], x, y)
	if condition != 0 {
		b.lits = append(b.lits, -condition)
	}
	b.sink.AddClause(b.lits...)
}
