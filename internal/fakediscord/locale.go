package fakediscord

import (
	"cmp"
	"slices"
	"strings"
)

// knownLocales are those of Discord's documentation. There is no plain en, es or pt.
const knownLocales = "bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW"

// localeFallbacks has the locale whose translation a client shows if there is none in its own.
var localeFallbacks = map[string]string{"en-US": "en-GB", "en-GB": "en-US", "es-419": "es-ES"}

func checkLocales(field string, translations map[string]string) *refusal {
	for locale := range translations {
		if !slices.Contains(strings.Fields(knownLocales), locale) {
			return invalid(field, "Value %q is not a valid enum value.", locale)
		}
	}
	return nil
}

// In returns the command as a client in that locale shows it: with its descriptions and the names
// of its choices translated, and no other translations. The names of the command and its options
// stay the default ones, by which a [Client] runs it. The empty locale gives the default texts.
func (cmd Command) In(locale string) Command {
	cmd.Naming, cmd.Options = cmd.in(locale), optionsIn(cmd.Options, locale)
	return cmd
}

// NameIn is the name that a client in that locale shows.
func (n Naming) NameIn(locale string) string { return translated(n.Name, n.NameLocalizations, locale) }

func (n Naming) in(locale string) Naming {
	return Naming{Name: n.Name, Description: translated(n.Description, n.DescriptionLocalizations, locale)}
}

func optionsIn(options []Option, locale string) []Option {
	options = slices.Clone(options)
	for i := range options {
		o := &options[i]
		o.Naming, o.Options, o.Choices = o.in(locale), optionsIn(o.Options, locale), slices.Clone(o.Choices)
		for j, c := range o.Choices {
			o.Choices[j] = Choice{Name: translated(c.Name, c.NameLocalizations, locale), Value: c.Value}
		}
	}
	return options
}

func translated(base string, translations map[string]string, locale string) string {
	return cmp.Or(translations[locale], translations[localeFallbacks[locale]], base)
}
