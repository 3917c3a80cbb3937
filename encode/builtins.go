package encode

import "queens.test/queens.git/encode/cnf"

// A Builtin describes an encoding that [Parse] knows.
type Builtin struct {
	Name      string
	Parameter string // what NAME:PARAM sets; empty if it takes none
	Credit    string // who invented it

	// Propagates reports that one true literal makes unit propagation set all
	// the others of its line false.
	Propagates bool
	// OneModel reports that a board fixes every auxiliary variable, at any size.
	OneModel bool
}

// A builtin has either an at-most-one or a model.
type builtin struct {
	Builtin
	atMostOne AtMostOne
	with      func(parameter int) AtMostOne
	model     model
}

var builtins = []builtin{
	{Builtin: Builtin{"pairwise", "", "folklore", true, true}, atMostOne: pairwise},
	{Builtin: Builtin{"sequential", "", "Sinz", true, false}, atMostOne: sequential},
	{Builtin: Builtin{"ladder", "", "Gent, Nightingale", true, true}, atMostOne: ladder},
	{Builtin: Builtin{"bitwise", "", "Frisch, Peugniez", true, false}, atMostOne: bitwise},
	{Builtin: Builtin{"split", "", "Heule", true, false}, atMostOne: split},
	{Builtin: Builtin{"commander", "group", "Klieber, Kwon", true, false}, atMostOne: commander(3), with: commander},
	{Builtin: Builtin{"product", "", "Chen", true, false}, atMostOne: product},
	{Builtin: Builtin{"bimander", "groups", "Nguyen, Mai", true, false}, atMostOne: bimanderInPairs, with: bimander},
	{Builtin: Builtin{"totalizer", "", "Bailleux, Boufkhad", true, false}, atMostOne: totalizer},
	{Builtin: Builtin{"network", "", "Asín et al.", true, false}, atMostOne: network},
	{Builtin: Builtin{"compact", "", "after Heule and Chen", true, false}, atMostOne: compact},
	{Builtin: Builtin{"multipartite", "", "Krapivin, Przybocki, Subercaseaux", true, false}, atMostOne: multipartite},
}

var models = []builtin{
	{Builtin: Builtin{"log", "", "Iwama, Miyazaki", false, true}, model: binaryNumber{}},
	{Builtin: Builtin{"order", "", "Crawford, Baker", false, true}, model: unaryNumber{}},
}

// aliases are the names that other papers and libraries use.
var aliases = map[string]string{
	"binomial": "pairwise", "naive": "pairwise",
	"seqcounter": "sequential", "sinz": "sequential",
	"binary": "bitwise", "heule": "split", "cardnetwrk": "network",
}

// Builtins lists the built-in at-most-one encodings, the default first. Each
// gives a square a variable of its own.
func Builtins() []Builtin { return describe(builtins) }

// Models lists the built-in encodings in which a row is a number, and a square
// a [Layout.Term] of several literals.
func Models() []Builtin { return describe(models) }

func describe(known []builtin) []Builtin {
	list := make([]Builtin, len(known))
	for i, b := range known {
		list[i] = b.Builtin
	}
	return list
}

func (b builtin) encoding() Encoding {
	e := Encoding{name: b.Name, model: b.model}
	for kind := range lineKinds {
		e.atMostOne[kind], e.oneModel[kind] = b.atMostOne, b.OneModel
	}
	return e
}

// withRoot gives each line the square root of its length as its parameter.
func withRoot(with func(parameter int) AtMostOne) AtMostOne {
	return func(s cnf.Sink, lits []cnf.Lit) { with(ceilSqrt(len(lits)))(s, lits) }
}
