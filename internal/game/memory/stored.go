package memory

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Faces has one for each card. It is stored as a letter for each, from "a".
type Faces []Face

// MarshalText writes the stored form.
func (f Faces) MarshalText() ([]byte, error) {
	text := make([]byte, len(f))
	for i, face := range f {
		text[i] = 'a' + byte(face)
	}
	return text, nil
}

// UnmarshalText reads the stored form.
func (f *Faces) UnmarshalText(text []byte) error {
	*f = make(Faces, len(text))
	for i, letter := range text {
		(*f)[i] = Face(letter - 'a')
	}
	return nil
}

// MarshalJSONTo stores the move as a pair of cards.
func (m Move) MarshalJSONTo(to *jsontext.Encoder) error {
	return json.MarshalEncode(to, [2]Card{m.A, m.B})
}

// UnmarshalJSONFrom reads the stored form.
func (m *Move) UnmarshalJSONFrom(from *jsontext.Decoder) error {
	var pair [2]Card
	err := json.UnmarshalDecode(from, &pair)
	*m = Move{pair[0], pair[1]}
	return err
}
