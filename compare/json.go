package compare

import (
	"encoding/json"
	"fmt"
	"math/big"
)

// jsonResult is a Result whose count is a string, since many readers round large numbers.
type jsonResult struct {
	plainResult
	Count *string `json:"count"`
	// Results folders of format 2 store the verdict Unreadable as Crashed, with this mark.
	Unreadable bool `json:"unreadable,omitempty"`
}

type plainResult Result

// MarshalJSON writes the fields under the names in their tags, with counts as strings.
func (r Result) MarshalJSON() ([]byte, error) {
	out := jsonResult{plainResult: plainResult(r)}
	if r.Count != nil {
		out.Count = new(r.Count.String())
	}
	return json.Marshal(out)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (r *Result) UnmarshalJSON(data []byte) error {
	var in jsonResult
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	*r = Result(in.plainResult)
	if in.Unreadable && r.Verdict == Crashed {
		r.Verdict = Unreadable
	}
	if in.Count == nil {
		return nil
	}
	var ok bool
	r.Count, ok = new(big.Int).SetString(*in.Count, 10)
	if !ok {
		return fmt.Errorf("the count %q is no whole number", *in.Count)
	}
	return nil
}
