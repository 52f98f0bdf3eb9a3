package chat

import (
	"context"
	"slices"

	"tilebot/internal/discord"
	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
	"tilebot/internal/view"
)

// Option is one of a command's. Its description names a message.
type Option struct {
	discord.CommandOption
	// Offers gives its choices, if it has any. No other value reaches a handler.
	Offers func(*language.Set) []Choice
	// Label names the message that heads it in a box. Only an option that has one can be asked for by a button.
	Label string
	// Suggest completes what is being typed. Discord can show no error in place of that.
	Suggest func(ctx context.Context, r *Request, typed string) []discord.Choice
}

// Choice is a value of an option, and its name for the readers of each language.
type Choice struct {
	Value string
	Name  func(view.View) string
}

// Named returns a choice whose name is a message of the catalogue.
func Named(value, name string) Choice {
	return Choice{value, func(v view.View) string { return v.Say(name) }}
}

// Verbatim returns a choice that has one name in all languages.
func Verbatim(value, name string) Choice {
	return Choice{value, func(view.View) string { return name }}
}

// OptionOf returns an option that takes any value of a type.
func OptionOf(kind discord.OptionType, name, description string) Option {
	return Option{CommandOption: discord.CommandOption{Type: kind, Name: name, Description: description}}
}

// Required returns an option that cannot be left out.
func Required(o Option) Option {
	o.Required = true
	return o
}

// Labelled returns an option that a button can ask for.
func Labelled(label string, o Option) Option {
	o.Label = label
	return o
}

// Text returns an option of up to that many characters.
func Text(name, description string, longest int) Option {
	o := OptionOf(discord.StringOption, name, description)
	o.MaxLength = longest
	return o
}

// Number returns an option that takes a whole number.
func Number(name, description string, least, most int) Option {
	o := OptionOf(discord.IntegerOption, name, description)
	o.Min, o.Max = &least, &most
	return o
}

// Choose returns an option that takes one of choices.
func Choose(name, description string, choices ...Choice) Option {
	o := Text(name, description, 0)
	o.Offers = func(*language.Set) []Choice { return choices }
	return o
}

// Suggested returns an option that takes any text, and completes it.
func Suggested(name, description string, suggest func(context.Context, *Request, string) []discord.Choice) Option {
	o := Text(name, description, 100)
	o.Autocomplete, o.Suggest = true, suggest
	return o
}

// LanguageOption offers each installed language, after first.
func LanguageOption(description string, first ...Choice) Option {
	o := Choose("language", description)
	o.Offers = func(languages *language.Set) []Choice {
		choices := slices.Clone(first)
		for _, in := range languages.All() {
			choices = append(choices, Verbatim(string(in.Code()), in.Name()))
		}
		return choices
	}
	return o
}

// PuzzleOption offers each puzzle, with its language.
func PuzzleOption(description string) Option {
	o := Choose("puzzle", description)
	o.Offers = func(languages *language.Set) (choices []Choice) {
		for _, puzzle := range wordle.Puzzles(languages) {
			choices = append(choices, Choice{string(puzzle), func(v view.View) string {
				if puzzle == wordle.ServerWords {
					return v.PuzzleName(puzzle)
				}
				return view.Dotted(languages.First(puzzle.Language()).Name(), v.Count("unit.letters", puzzle.Length()))
			}})
		}
		return choices
	}
	return o
}

// The options that several features have.
var (
	WhichPuzzle    = PuzzleOption("option.puzzle")
	InPrivate      = OptionOf(discord.BooleanOption, "private", "option.private")
	ReminderOption = reminderOption()
)

// Off is the choice that turns a reminder off.
const Off = "off"

func reminderOption() Option {
	choices := []Choice{Named(Off, "choice.off")}
	for hour := range 24 {
		choices = append(choices, Verbatim(view.ClockTime(hour), view.ClockTime(hour)))
	}
	return Choose("reminder", "option.reminder", choices...)
}

// Option returns the text of an option, which is empty if it was left out.
func (r *Request) Option(name string) string {
	text, _ := discord.Option[string](r.In, name)
	return text
}

// OptionsGiven returns how many options the command came with.
func (r *Request) OptionsGiven() int {
	if len(r.In.Data.Options) == 0 {
		return 0
	}
	return len(r.In.Data.Options[0].Options)
}

// Puzzle returns the puzzle option, which is empty if it was left out.
func (r *Request) Puzzle() wordle.Puzzle { return wordle.Puzzle(r.Option("puzzle")) }

// Pressed reports whether the request comes from a message's control, or from a box that one opened.
func (r *Request) Pressed() bool { return r.In.Message.ID != 0 }

// HasCompany reports whether others can see what the bot posts here.
func (r *Request) HasCompany() bool { return r.In.Context != discord.InBotDM && !r.In.ForcedPrivate() }

// WantsPrivate reports whether a command was asked to answer in private.
func (r *Request) WantsPrivate() bool {
	private, _ := discord.Option[bool](r.In, "private")
	return private
}
