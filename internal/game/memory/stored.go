package memory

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
