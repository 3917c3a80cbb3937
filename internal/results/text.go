package results

import (
	"encoding/json"
	"unicode/utf8"

	"queens.test/queens.git/internal/text/printable"
)

// Name returns a user's text as a name that JSON can hold, and gives back unchanged.
func Name(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return printable.Line(text)
}

// A Raw is text that must keep its bytes, such as a path in Latin-1. In JSON it
// is a string, or an object with base64 if it is no UTF-8.
type Raw string

type rawBytes struct {
	Base64 []byte `json:"base64"`
}

// MarshalJSON writes r in the plainest form that keeps it.
func (r Raw) MarshalJSON() ([]byte, error) {
	if utf8.ValidString(string(r)) {
		return json.Marshal(string(r))
	}
	return json.Marshal(rawBytes{[]byte(r)})
}

// UnmarshalJSON reads both forms.
func (r *Raw) UnmarshalJSON(data []byte) error {
	var raw rawBytes
	if json.Unmarshal(data, &raw) != nil {
		return json.Unmarshal(data, (*string)(r))
	}
	*r = Raw(raw.Base64)
	return nil
}
