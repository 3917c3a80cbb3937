package locate

import "testing"

func TestAKeeperLetsGoOfWhatWillBeTooLarge(t *testing.T) {
	for variables, kept := range map[int]bool{1_000_000: true, 5_000_000: false} {
		var k Keeper
		k.Expect(variables)
		k.AddClause(k.NewVar())
		if (k.Formula() != nil) != kept {
			t.Errorf("with %d variables to come, the formula is %v", variables, k.Formula())
		}
	}
}
