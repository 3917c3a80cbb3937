package encode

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

var builtins = []struct {
	Builtin
	atMostOne AtMostOne
	with      func(parameter int) AtMostOne
}{
	{Builtin{"pairwise", "", "folklore", true, true}, pairwise, nil},
	{Builtin{"sequential", "", "Sinz", true, false}, sequential, nil},
	{Builtin{"ladder", "", "Gent, Nightingale", true, true}, ladder, nil},
	{Builtin{"bitwise", "", "Frisch, Peugniez", true, false}, bitwise, nil},
	{Builtin{"split", "", "Heule", true, false}, split, nil},
	{Builtin{"commander", "group", "Klieber, Kwon", true, false}, commander(3), commander},
	{Builtin{"product", "", "Chen", true, false}, product, nil},
	{Builtin{"bimander", "groups", "Nguyen, Mai", true, false}, bimanderInPairs, bimander},
	{Builtin{"totalizer", "", "Bailleux, Boufkhad", true, false}, totalizer, nil},
	{Builtin{"network", "", "Asín et al.", true, false}, network, nil},
	{Builtin{"compact", "", "after Heule and Chen", true, false}, compact, nil},
}

// Builtins lists the built-in encodings, the default first.
func Builtins() []Builtin {
	list := make([]Builtin, len(builtins))
	for i, b := range builtins {
		list[i] = b.Builtin
	}
	return list
}
