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
	if *r = Result(in.plainResult); in.Count == nil {
		return nil
	}
	var ok bool
	if r.Count, ok = new(big.Int).SetString(*in.Count, 10); !ok {
		return fmt.Errorf("the count %q is no whole number", *in.Count)
	}
	return nil
}
