package fakediscord

import (
	"bytes"
	"encoding/base64"
	"image"
	_ "image/gif"  // An emoji may be a GIF,
	_ "image/jpeg" // a JPEG
	_ "image/png"  // or a PNG.
	"net/http"
	"regexp"
	"slices"
	"strings"
)

const (
	maxEmojis    = 2000
	maxEmojiSize = 256 << 10
)

// pictograph matches a code point with the Emoji property in Unicode 14, but for
// digits, #, * and the regional indicators, and its optional modifier.
const pictograph = `[` +
	`\x{A9}\x{AE}\x{203C}\x{2049}\x{2122}\x{2139}\x{2194}-\x{2199}\x{21A9}-\x{21AA}\x{231A}-\x{231B}\x{2328}\x{23CF}` +
	`\x{23E9}-\x{23F3}\x{23F8}-\x{23FA}\x{24C2}\x{25AA}-\x{25AB}\x{25B6}\x{25C0}\x{25FB}-\x{25FE}\x{2600}-\x{2604}` +
	`\x{260E}\x{2611}\x{2614}-\x{2615}\x{2618}\x{261D}\x{2620}\x{2622}-\x{2623}\x{2626}\x{262A}\x{262E}-\x{262F}` +
	`\x{2638}-\x{263A}\x{2640}\x{2642}\x{2648}-\x{2653}\x{265F}-\x{2660}\x{2663}\x{2665}-\x{2666}\x{2668}\x{267B}` +
	`\x{267E}-\x{267F}\x{2692}-\x{2697}\x{2699}\x{269B}-\x{269C}\x{26A0}-\x{26A1}\x{26A7}\x{26AA}-\x{26AB}` +
	`\x{26B0}-\x{26B1}\x{26BD}-\x{26BE}\x{26C4}-\x{26C5}\x{26C8}\x{26CE}-\x{26CF}\x{26D1}\x{26D3}-\x{26D4}` +
	`\x{26E9}-\x{26EA}\x{26F0}-\x{26F5}\x{26F7}-\x{26FA}\x{26FD}\x{2702}\x{2705}\x{2708}-\x{270D}\x{270F}\x{2712}` +
	`\x{2714}\x{2716}\x{271D}\x{2721}\x{2728}\x{2733}-\x{2734}\x{2744}\x{2747}\x{274C}\x{274E}\x{2753}-\x{2755}` +
	`\x{2757}\x{2763}-\x{2764}\x{2795}-\x{2797}\x{27A1}\x{27B0}\x{27BF}\x{2934}-\x{2935}\x{2B05}-\x{2B07}` +
	`\x{2B1B}-\x{2B1C}\x{2B50}\x{2B55}\x{3030}\x{303D}\x{3297}\x{3299}\x{1F004}\x{1F0CF}\x{1F170}-\x{1F171}` +
	`\x{1F17E}-\x{1F17F}\x{1F18E}\x{1F191}-\x{1F19A}\x{1F201}-\x{1F202}\x{1F21A}\x{1F22F}\x{1F232}-\x{1F23A}` +
	`\x{1F250}-\x{1F251}\x{1F300}-\x{1F321}\x{1F324}-\x{1F393}\x{1F396}-\x{1F397}\x{1F399}-\x{1F39B}` +
	`\x{1F39E}-\x{1F3F0}\x{1F3F3}-\x{1F3F5}\x{1F3F7}-\x{1F4FD}\x{1F4FF}-\x{1F53D}\x{1F549}-\x{1F54E}` +
	`\x{1F550}-\x{1F567}\x{1F56F}-\x{1F570}\x{1F573}-\x{1F57A}\x{1F587}\x{1F58A}-\x{1F58D}\x{1F590}` +
	`\x{1F595}-\x{1F596}\x{1F5A4}-\x{1F5A5}\x{1F5A8}\x{1F5B1}-\x{1F5B2}\x{1F5BC}\x{1F5C2}-\x{1F5C4}` +
	`\x{1F5D1}-\x{1F5D3}\x{1F5DC}-\x{1F5DE}\x{1F5E1}\x{1F5E3}\x{1F5E8}\x{1F5EF}\x{1F5F3}\x{1F5FA}-\x{1F64F}` +
	`\x{1F680}-\x{1F6C5}\x{1F6CB}-\x{1F6D2}\x{1F6D5}-\x{1F6D7}\x{1F6DD}-\x{1F6E5}\x{1F6E9}\x{1F6EB}-\x{1F6EC}` +
	`\x{1F6F0}\x{1F6F3}-\x{1F6FC}\x{1F7E0}-\x{1F7EB}\x{1F7F0}\x{1F90C}-\x{1F93A}\x{1F93C}-\x{1F945}` +
	`\x{1F947}-\x{1F9FF}\x{1FA70}-\x{1FA74}\x{1FA78}-\x{1FA7C}\x{1FA80}-\x{1FA86}\x{1FA90}-\x{1FAAC}` +
	`\x{1FAB0}-\x{1FABA}\x{1FAC0}-\x{1FAC5}\x{1FAD0}-\x{1FAD9}\x{1FAE0}-\x{1FAE7}\x{1FAF0}-\x{1FAF6}` +
	`][\x{FE0F}\x{1F3FB}-\x{1F3FF}]?`

var (
	// unicodeEmoji matches the form of one emoji: a flag, a keycap, or joined
	// pictographs. It does not know which sequences Unicode recommends.
	unicodeEmoji = regexp.MustCompile(`^(?:[\x{1F1E6}-\x{1F1FF}]{1,2}|[#*0-9]\x{FE0F}?\x{20E3}|` +
		pictograph + `(?:\x{200D}` + pictograph + `)*[\x{E0020}-\x{E007F}]*)$`)
	emojiName = regexp.MustCompile(`^\w{2,32}$`)
)

// Emoji is a Unicode emoji, in Name, or an uploaded one, whose image the
// server offers at /emojis/ID.png.
type Emoji struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name"`
}

type wireEmoji struct {
	Emoji
	User          wireUser  `json:"user"`
	Roles         [0]string `json:"roles"`
	RequireColons bool      `json:"require_colons"`
	Managed       bool      `json:"managed"`
	Animated      bool      `json:"animated"`
	Available     bool      `json:"available"`
}

func (s *Server) wireEmoji(e Emoji) wireEmoji {
	return wireEmoji{Emoji: e, User: s.bot.wire(), RequireColons: true, Available: true}
}

// Emojis lists the application's emojis in the order of their upload.
func (s *Server) Emojis() []Emoji {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.emojis)
}

// EmojiImage is the file that was uploaded for an application emoji.
func (s *Server) EmojiImage(id string) ([]byte, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.hasEmoji(id) {
		return nil, false
	}
	return s.files[id].Data, true
}

func (s *Server) hasEmoji(id string) bool {
	return slices.ContainsFunc(s.emojis, func(e Emoji) bool { return e.ID == id })
}

func (s *Server) checkEmoji(e *Emoji) *refusal {
	switch {
	case e == nil:
	case e.ID != "" && !s.hasEmoji(e.ID):
		return invalid("emoji.id", "Invalid emoji %q.", e.ID)
	case e.ID == "" && !unicodeEmoji.MatchString(e.Name):
		return invalid("emoji.name", "Invalid emoji %q.", e.Name)
	}
	return nil
}

func (s *Server) listEmojis(*call) (reply, *refusal) {
	items := []wireEmoji{}
	for _, e := range s.Emojis() {
		items = append(items, s.wireEmoji(e))
	}
	return replyJSON(map[string][]wireEmoji{"items": items})
}

func (s *Server) createEmoji(c *call) (reply, *refusal) {
	var body struct{ Name, Image string }
	if r := c.decode(&body); r != nil {
		return reply{}, r
	}
	if !emojiName.MatchString(body.Name) {
		return reply{}, invalid("name", "Must be 2 to 32 letters, digits or underscores.")
	}
	file, r := decodeEmojiImage(body.Image)
	if r != nil {
		return reply{}, r
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case slices.ContainsFunc(s.emojis, func(e Emoji) bool { return e.Name == body.Name }):
		return reply{}, invalid("name", "An emoji named %q already exists for this application.", body.Name)
	case len(s.emojis) >= maxEmojis:
		return reply{}, refuse(CodeTooManyEmojis)
	}
	emoji := Emoji{ID: s.clock.snowflake(), Name: body.Name}
	s.emojis = append(s.emojis, emoji)
	s.files[emoji.ID] = file
	s.changed.fire()
	return reply{status: http.StatusCreated, json: s.wireEmoji(emoji)}, nil
}

func decodeEmojiImage(uri string) (Attachment, *refusal) {
	header, encoded, _ := strings.Cut(uri, ";base64,")
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || !strings.HasPrefix(header, "data:image/") {
		return Attachment{}, invalid("image", "Must be a base64 data URI.")
	}
	if len(data) > maxEmojiSize {
		return Attachment{}, invalid("image", "File cannot be larger than 256 KiB.")
	}
	_, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return Attachment{}, invalid("image", "Invalid image data.")
	}
	return Attachment{ContentType: "image/" + format, Data: data}, nil
}
