// Package prove decides whether a formula is a right encoding of a problem,
// without listing its models. This comment gives the whole argument, and names
// the file that carries out each step. In the code, start at [Job.Run].
//
// A formula is right if two claims hold.
//
//	No extra:     every board that the formula allows is a solution.
//	None missing: the formula allows every solution.
//
// # What is trusted
//
// A proof rests on unit propagation (package deduce), on the lines of the board
// (package geometry), on the rules and the symmetries (package board), and on the
// native route where that finds no solution or lists all. It takes the layout as
// given. The SAT search of package deduce is not trusted. Each of its models is
// checked against the clauses, and its "no model" counts only once each learned
// clause has been derived again by propagation.
// Random boards only ever look for a fault. A fault is a whole board, which is
// checked against the rules and against the formula as it was given.
//
// # Preparation
//
//  1. Each square that can hold a queen gets one literal, and is then called a
//     cell (direct.go, grid.go). Definitions are added where a square is several
//     literals. They do not change which boards are allowed, and neither does
//     writing the clauses with them (terms.go).
//  2. The clauses are simplified by the literals that unit propagation fixes.
//     Those that then share an auxiliary variable form a group (partition.go).
//     Different groups share only cells. So a board is allowed exactly if its
//     queens are on cells, it agrees with the fixed cells, and each group on its
//     own can be satisfied on it.
//  3. A solution has one queen on a line, or none. So a group whose k cells lie
//     on one line meets only k+1 assignments, and all are tried (lines.go).
//     The groups that lie on no one line are called spanning.
//
// # No extra
//
// A board is a solution if each line has at most one queen, each row has at
// least one, and the given and forbidden squares are respected. For each way to
// violate one of these, the formula is shown to have no model: by propagation
// (extra.go), or else by search (extra_search.go). What the formula leaves
// unsaid about rows and columns may follow by counting the queens (extra.go).
// Under --unique, each lex-leader constraint (lexleader.go) is shown by
// induction over its steps (extra_lex.go).
//
// # None missing
//
// Step 3 has reduced the groups on lines to a few clauses on cells. It remains
// to show that every solution satisfies those, the fixed cells and the spanning
// groups (missing.go). The solutions with a queen on a square that is no cell go
// straight to step 4 below.
//
//  1. Some auxiliary variables are given a value for each solution
//     (missing_values.go, missing_lex.go). Any choice is sound, because one model
//     for each solution is enough. A poor choice can only make the proof fail.
//  2. The other auxiliary variables are resolved away (missing_eliminate.go).
//     A resolvent loses each literal that the rules make redundant.
//  3. A clause is dropped once the rules show that every solution satisfies it
//     (missing_rules.go, and missing_lex.go under --unique).
//  4. The solutions that may falsify a remaining clause form a region, which is
//     a problem with more given and blocked squares. The native route shows that
//     it has no solution, or else each of its solutions is tried on the formula
//     (missing_regions.go, probe.go).
//
// Up to symmetry, the second claim is only that one board of each class is
// allowed. classes.go tries the claim above for the smallest board of each
// class, in each of eight orders. If none of those holds, it lists the classes.
//
// propagation.go is no part of the proof. It measures how strongly the formula propagates.
package prove
