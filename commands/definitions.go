package commands

import (
	"strings"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/language"
	"tilebot/internal/view"
)

// Definitions returns the commands to register. userInstall says that the app
// can be installed by users as well as servers.
func (h *Handler) Definitions(userInstall bool) []discord.Command {
	t := newTranslator(h.bot.Views.Languages)
	var definitions []discord.Command
	add := func(definition discord.Command, forAdmins bool) {
		definition.Contexts = []discord.Context{discord.InGuild}
		definition.Installs = []discord.Install{discord.GuildInstall}
		switch {
		case forAdmins:
			definition.Permissions = discord.ManageServer
		case userInstall:
			definition.Contexts = append(definition.Contexts, discord.InBotDM, discord.InPrivateChannel)
			definition.Installs = append(definition.Installs, discord.UserInstall)
		default:
			definition.Contexts = append(definition.Contexts, discord.InBotDM)
		}
		definitions = append(definitions, definition)
	}
	for _, slash := range slashCommands {
		definition := discord.Command{Type: discord.Typed, Name: slash.name}
		definition.Description, definition.Descriptions = t.say(slash.description)
		for _, command := range features.Commands {
			if name, is := strings.CutPrefix(command.Path, slash.name+" "); is && command.Description != "" {
				definition.Options = append(definition.Options, t.subcommand(name, command))
			}
		}
		add(definition, strings.HasSuffix(slash.name, "-admin"))
	}
	for _, command := range features.Commands {
		if name := command.RightClick; name.Value != "" {
			_, names := t.write(name.Name)
			add(discord.Command{Type: discord.RightClick, Name: name.Value, Names: names}, false)
		}
	}
	return definitions
}

// translator writes definitions in English, and for each of Discord's locales whose language is installed.
type translator struct {
	english view.View
	locales map[string]view.View
}

func newTranslator(languages *language.Set) translator {
	t := translator{view.View{Language: languages.First(), Languages: languages}, map[string]view.View{}}
	for _, in := range languages.All()[1:] {
		v := view.View{Language: in.Borrowed(), Languages: languages}
		for _, locale := range discord.Locales() {
			if language.OfLocale(locale) == in.Code() {
				t.locales[locale] = v
			}
		}
	}
	return t
}

func (t translator) subcommand(name string, command chat.Command) discord.CommandOption {
	subcommand := discord.CommandOption{Type: discord.Subcommand, Name: name}
	subcommand.Description, subcommand.Descriptions = t.say(command.Description)
	for _, declared := range command.Options {
		option := declared.CommandOption
		option.Description, option.Descriptions = t.say(option.Description)
		if declared.Offers != nil {
			option.Choices = t.choices(declared.Offers(t.english.Languages))
		}
		subcommand.Options = append(subcommand.Options, option)
	}
	return subcommand
}

func (t translator) choices(offered []chat.Choice) []discord.Choice {
	choices := make([]discord.Choice, len(offered))
	for i, choice := range offered {
		name, names := t.write(choice.Name)
		choices[i] = discord.Choice{Name: name, Value: choice.Value}
		if names != nil {
			choices[i].Names = &names
		}
	}
	return choices
}

func (t translator) say(id string) (string, discord.Translations) {
	return t.write(func(v view.View) string { return v.Say(id) })
}

// write returns a text in English, and the translations that differ from it.
func (t translator) write(text func(view.View) string) (string, discord.Translations) {
	english, translations := text(t.english), discord.Translations{}
	for locale, v := range t.locales {
		if translated := text(v); translated != english {
			translations[locale] = translated
		}
	}
	if len(translations) == 0 {
		return english, nil
	}
	return english, translations
}
