package fakediscord

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The length is checked apart, since a count here would hold a megabyte in every running bot.
var commandName = regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]+$`)

// mostCommands has how many an app may have of each type that the stand-in knows.
var mostCommands = map[int]int{SlashCommand: 100, UserCommand: 15, entryPointCommand: 1}

func (cmd Command) check(userInstall bool) *refusal {
	if cmd.DefaultMemberPermissions != nil {
		if _, err := strconv.ParseUint(cmd.DefaultMemberPermissions.String(), 10, 64); err != nil {
			return invalid("default_member_permissions", "Not a set of permission bits.")
		}
	}
	switch size := cmd.size() + optionsSize(cmd.Options); {
	case mostCommands[cmd.Type] == 0:
		return invalid("type", "The stand-in has no commands of type %d.", cmd.Type)
	case slices.Contains(cmd.IntegrationTypes, UserInstall) && !userInstall:
		return invalid("integration_types", "The application is not enabled for user installs.")
	case size > 8000:
		return invalid("", "Command exceeds maximum size (8000) with %d.", size)
	}
	checkNaming := cmd.checkNaming
	if cmd.Type == UserCommand {
		checkNaming = cmd.checkMenuEntry
	}
	return cmp.Or(
		checkNaming(),
		checkSet("contexts", cmd.Contexts, InOtherDM),
		checkSet("integration_types", cmd.IntegrationTypes, UserInstall),
		checkOptions(cmd.Options, 0),
	)
}

// checkMenuEntry judges a user command, whose name may have capitals and spaces.
func (cmd Command) checkMenuEntry() *refusal {
	if cmd.Description != "" || len(cmd.DescriptionLocalizations)+len(cmd.Options) > 0 {
		return invalid("", "A user command has no description or options.")
	}
	for _, name := range variants(cmd.Name, cmd.NameLocalizations) {
		if r := checkLength("name", name, 1, 32); r != nil {
			return r
		}
	}
	return checkLocales("name_localizations", cmd.NameLocalizations)
}

func checkSet[T ~int](field string, values []T, highest T) *refusal {
	for i, v := range values {
		if v < 0 || v > highest || slices.Contains(values[:i], v) {
			return invalid(field, "Value %d is unknown or repeated.", v)
		}
	}
	return checkCount(field, len(values), 1, int(highest)+1)
}

// variants lists a text with its translations.
func variants(base string, localized map[string]string) []string {
	return slices.AppendSeq([]string{base}, maps.Values(localized))
}

func longest(base string, localized map[string]string) int {
	n := 0
	for _, text := range variants(base, localized) {
		n = max(n, length(text))
	}
	return n
}

func (n Naming) checkNaming() *refusal {
	for _, name := range variants(n.Name, n.NameLocalizations) {
		if !commandName.MatchString(name) || utf8.RuneCountInString(name) > 32 || name != strings.ToLower(name) {
			return invalid("name", "%q is not a valid name.", name)
		}
	}
	for _, text := range variants(n.Description, n.DescriptionLocalizations) {
		if r := checkLength("description", text, 1, 100); r != nil {
			return r
		}
	}
	return cmp.Or(checkLocales("name_localizations", n.NameLocalizations), checkLocales("description_localizations", n.DescriptionLocalizations))
}

func (n Naming) size() int {
	return longest(n.Name, n.NameLocalizations) + longest(n.Description, n.DescriptionLocalizations)
}

func optionsSize(options []Option) int {
	size := 0
	for _, o := range options {
		size += o.size() + optionsSize(o.Options)
		for _, c := range o.Choices {
			size += longest(c.Name, c.NameLocalizations) + length(c.Text())
		}
	}
	return size
}

// checkOptions judges one level of options. parent is 0 at the top.
func checkOptions(options []Option, parent OptionType) *refusal {
	for i, o := range options {
		_, repeated := findOption(options[:i], o.Name)
		var r *refusal
		switch {
		case repeated:
			r = invalid("name", "Option name %q is already used.", o.Name)
		case o.nests() != options[0].nests():
			r = invalid("type", "Subcommands cannot stand beside other options.")
		case parent == SubcommandGroup && o.Type != Subcommand, parent == Subcommand && o.nests():
			r = invalid("type", "Type %d cannot be nested in type %d.", o.Type, parent)
		case o.Required && i > 0 && !options[i-1].Required:
			r = invalid("required", "Required options must be placed before non-required options.")
		default:
			r = o.check()
		}
		if r != nil {
			return r.at("options", i)
		}
	}
	return checkCount("options", len(options), 0, 25)
}

func (o Option) check() *refusal {
	numeric := o.Type == IntegerOption || o.Type == NumberOption
	switch {
	case o.nests() && o.Required:
		return invalid("required", "A subcommand cannot be required.")
	case !o.nests() && len(o.Options) > 0:
		return invalid("options", "Only subcommands and groups have options.")
	case o.Autocomplete && len(o.Choices) > 0:
		return invalid("autocomplete", "Choices and autocomplete exclude each other.")
	case (o.Autocomplete || len(o.Choices) > 0) && !numeric && o.Type != StringOption,
		(o.MinValue != nil || o.MaxValue != nil) && !numeric,
		(o.MinLength != nil || o.MaxLength != nil) && o.Type != StringOption,
		len(o.ChannelTypes) > 0 && o.Type != ChannelOption:
		return invalid("type", "A field is set that type %d does not have.", o.Type)
	case valueOr(o.MinValue, -maxSafeNumber) > valueOr(o.MaxValue, maxSafeNumber):
		return invalid("min_value", "Must not exceed max_value.")
	}
	for i, c := range o.Choices {
		_, err := strconv.ParseInt(string(c.Value), 10, 64)
		if c.isString() == numeric || o.Type == IntegerOption && err != nil {
			return invalid("value", "Must have the option's type.").at("choices", i)
		}
	}
	most := valueOr(o.MaxLength, maxOptionLength)
	return cmp.Or(
		checkCount("type", int(o.Type), int(Subcommand), int(AttachmentOption)),
		o.checkNaming(),
		checkCount("max_length", most, 1, maxOptionLength),
		checkCount("min_length", valueOr(o.MinLength, 0), 0, most),
		checkChoices(o.Choices),
		checkOptions(o.Options, o.Type),
	)
}

func (c Choice) isString() bool { return len(c.Value) > 0 && c.Value[0] == '"' }

func checkChoices(choices []Choice) *refusal {
	for i, c := range choices {
		if !c.isString() && json.Unmarshal(c.Value, new(float64)) != nil {
			return invalid("value", "Must be a string or a number.").at("choices", i)
		}
		if r := checkLocales("name_localizations", c.NameLocalizations); r != nil {
			return r.at("choices", i)
		}
		for _, name := range variants(c.Name, c.NameLocalizations) {
			if r := cmp.Or(checkLength("name", name, 1, 100), checkLength("value", c.Text(), 1, 100)); r != nil {
				return r.at("choices", i)
			}
		}
	}
	return checkCount("choices", len(choices), 0, 25)
}
