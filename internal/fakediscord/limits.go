package fakediscord

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	maxFileSize     = 10 << 20
	maxRequestSize  = 25 << 20
	maxOptionLength = 6000
	maxSafeNumber   = 1 << 53

	buttonLink = 5
)

// length counts as Discord does, in code points.
func length(s string) int { return utf8.RuneCountInString(s) }

func checkLength(field, s string, least, most int) *refusal {
	if least > 0 && strings.TrimSpace(s) == "" {
		return invalid(field, "This field is required.")
	}
	return checkCount(field, length(s), least, most)
}

func checkCount(field string, n, least, most int) *refusal {
	if n < least || n > most {
		return invalid(field, "Must be between %d and %d, not %d.", least, most, n)
	}
	return nil
}

func checkURL(field, link string, most int, schemes ...string) *refusal {
	if link == "" {
		return nil
	}
	if u, err := url.Parse(link); err != nil || u.Host == "" || !slices.Contains(schemes, u.Scheme) {
		return invalid(field, "Not a well formed URL.")
	}
	return checkLength(field, link, 1, most)
}

func checkEmbeds(embeds []Embed) *refusal {
	total := 0
	for i, e := range embeds {
		size := 0
		for _, text := range e.texts() {
			size += length(strings.TrimSpace(text))
		}
		if size == 0 && e.Image.URL == "" && e.Thumbnail.URL == "" {
			return invalid("description", "This field is required.").at("embeds", i)
		}
		if r := e.check(); r != nil {
			return r.at("embeds", i)
		}
		total += size
	}
	if total > 6000 {
		return invalid("embeds", "Embed size exceeds maximum size of 6000.")
	}
	return checkCount("embeds", len(embeds), 0, 10)
}

func (e Embed) check() *refusal {
	for i, f := range e.Fields {
		if r := cmp.Or(checkLength("name", f.Name, 1, 256), checkLength("value", f.Value, 1, 1024)); r != nil {
			return r.at("fields", i)
		}
	}
	if e.Timestamp != "" {
		if _, err := time.Parse(time.RFC3339, e.Timestamp); err != nil {
			return invalid("timestamp", "Not an ISO 8601 time.")
		}
	}
	return cmp.Or(
		checkLength("title", e.Title, 0, 256),
		checkLength("description", e.Description, 0, 4096),
		checkLength("footer.text", e.Footer.Text, 0, 2048),
		checkLength("author.name", e.Author.Name, 0, 256),
		checkCount("fields", len(e.Fields), 0, 25),
		checkCount("color", e.Color, 0, 0xFFFFFF),
		checkURL("url", e.URL, 2048, "http", "https"),
		checkURL("image.url", e.Image.URL, 2048, "http", "https", "attachment"),
		checkURL("thumbnail.url", e.Thumbnail.URL, 2048, "http", "https", "attachment"),
	)
}

// checkRows judges the components of a message.
func (s *Server) checkRows(rows []Component) *refusal {
	seen := make(customIDs, 0, 25)
	for i, row := range rows {
		if row.Type != ActionRow {
			return invalid("type", "Must be an action row, not type %d.", row.Type).at("components", i)
		}
		if r := checkCount("components", len(row.Components), 1, 5); r != nil {
			return r.at("components", i)
		}
		for j := range row.Components {
			c := &row.Components[j]
			if r := cmp.Or(s.checkControl(c, len(row.Components)), seen.add(c.CustomID)); r != nil {
				return r.at("components", j).at("components", i)
			}
		}
	}
	return checkCount("components", len(rows), 0, 5)
}

func (s *Server) checkControl(c *Component, inRow int) *refusal {
	switch {
	case c.Type == Button:
		return s.checkButton(c)
	case !slices.Contains(selectTypes, c.Type):
		return invalid("type", "The stand-in has no component of type %d in a message.", c.Type)
	case inRow > 1:
		return invalid("", "A select takes a whole row.")
	}
	return s.checkSelect(c)
}

// customIDs holds those met so far in one message or modal.
type customIDs []string

func (seen *customIDs) add(id string) *refusal {
	if id != "" && slices.Contains(*seen, id) {
		return invalid("custom_id", "Component custom id %q cannot be duplicated.", id)
	}
	*seen = append(*seen, id)
	return nil
}

func (s *Server) checkButton(b *Component) *refusal {
	switch {
	case b.Style == buttonLink && (b.URL == "" || b.CustomID != ""):
		return invalid("url", "A link button needs a url and no custom_id.")
	case b.Style != buttonLink && (b.URL != "" || b.CustomID == ""):
		return invalid("custom_id", "A button needs a custom_id and no url.")
	case strings.TrimSpace(b.Label) == "" && b.Emoji == nil:
		return invalid("label", "A button needs a label or an emoji.")
	}
	return cmp.Or(
		checkCount("style", b.Style, 1, buttonLink),
		checkLength("label", b.Label, 0, 80),
		checkLength("custom_id", b.CustomID, 0, 100),
		checkURL("url", b.URL, 512, "http", "https", "discord"),
		s.checkEmoji(b.Emoji),
	)
}

func checkSnowflake(field, id string) *refusal {
	if n, err := strconv.ParseUint(id, 10, 64); err != nil || n == 0 {
		return invalid(field, "Value %q is not snowflake.", id)
	}
	return nil
}
